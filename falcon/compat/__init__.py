"""Drop-in replacements for the Falcon of other packages: `pqcrypto` and `oqs`."""
