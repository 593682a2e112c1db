/* This engine's key generation. */
#include "dispatch/keygen_ops.h"
#include "keygen/from_seed.h"

const keygen_ops ENGINE(keygen_ops) = {key_pair_generate};
const from_seed_ops ENGINE(from_seed_ops) = {key_pair_from_seed};
