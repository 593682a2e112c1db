"""What each check means, in a sentence for the reader of a report."""

from __future__ import annotations

EXPLANATIONS = {
    # Exact checks of a sampler
    "base table": "Chosen 72-bit values must give the base samples that Falcon's table prescribes.",
    "key tables": "Chosen values must give the right coefficients of f and g.",
    "sign": "Half of the sign bytes must send a proposal up, and the other half down.",
    "exponential": "The sampler's exp(-x) is compared with 256-bit arithmetic.",
    "thresholds": "The chance of accepting each proposal must be right to within its rounding.",
    "comparison": "All 64 bits of a threshold must take part when it meets the random number.",
    "screen": "The quick estimate that settles most trials must never contradict the threshold.",
    "ties": "A random number at or next to the threshold must be judged on the correct side.",
    "acceptance rate": "The chance that a trial ends the loop must not reveal the centre or width.",
    "whole samples": "The measured table and thresholds must predict samples from random bytes.",
    "output law": "The distribution that the table and thresholds imply must be so near the "
    "Gaussian that 2^64 signatures lose at most one bit of security.",
    "timing leak": "Branches and addresses must reveal 1,000 times less about the width, the "
    "centre and the sample than those of the specification's sampler.",
    "leaf centres": "The centres that a signer gives its sampler are recomputed with 256 bits.",
    "leaf widths": "The widths that a signer gives its sampler are recomputed with 256 bits.",
    "replay": "Given the same random trials, the specification's sampler must make the same "
    "signatures.",
    "screened stream": "The same bytes must give the same samples without the quick estimate.",
    # Statistical checks of samples
    "fit": "The count of each value is compared with the Gaussian's, by a chi-square test.",
    "fit, centres -1 to 1": "Counts are compared with the Gaussian's at 21 centres and one width.",
    "fit, all widths": "Counts are compared with the Gaussian's across Falcon's range of widths.",
    "fit, awkward centres": "Counts are compared at centres that are huge, or almost integers.",
    "mean": "The samples must be centred where they were asked to be.",
    "variance": "The samples must spread as far as their width says.",
    "skewness": "The samples must not lean to one side of the centre.",
    "kurtosis": "The peak and the shoulders must have the Gaussian's proportions.",
    "tails": "Samples far from the centre must be neither too common nor too rare.",
    "low bits": "Wide samples must have uniform low bits, and no excess or gap at the centre.",
    "serial correlation": "A sample must say nothing about the eight that follow it.",
    "acceptance by setting": "The number of trials, which timing shows, must not depend on the "
    "centre or the width.",
    "acceptance by output": "The number of trials, which timing shows, must not depend on the "
    "sample.",
    # Vectors
    "vector norm": "The squared lengths of the rows must follow a chi-square distribution.",
    "vector mean": "Each entry must be centred where it was asked to be.",
    "vector variances": "Each entry must spread as far as its width says.",
    "vector covariance": "No two entries may be correlated.",
    # Signatures
    "verification": "Every signature must be valid for its message under the key.",
    "nonces": "A nonce has 320 random bits, so one that comes twice shows a broken generator.",
    "hashed points": "Two different signatures of one hashed point differ by a short vector of "
    "the secret lattice, which gives the key away.",
    "signature norm": "The squared lengths of signatures must follow a chi-square distribution.",
    "signature mean": "Signatures must average to zero in every direction.",
    "signature variances": "Every coefficient of a signature must have the same known variance.",
    "signature covariance": "No two directions may be correlated, or the shape outlines the key.",
    "signature spectrum": "Signatures must have the same power at every frequency, which is where "
    "an observer would look for the key.",
    "Gram-Schmidt means": "Signatures must average to zero along each of the key's own directions.",
    "Gram-Schmidt variances": "The variance must be the same along each of the key's own "
    "directions, however long the key is there.",
    "Gram-Schmidt covariance": "No two of the key's own directions may be correlated.",
}


def explanation(name: str) -> str:
    return EXPLANATIONS.get(name, "")
