// The division scan must report this.
int plantedDivision(int secret, int modulus) { return secret % modulus; }
