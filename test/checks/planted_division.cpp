// The division scan must report this.
int plantedDivision(int secret, int modulus) {
  return secret % modulus;
}  // NOLINT(misc-use-internal-linkage)
