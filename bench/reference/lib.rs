//! Naming a crate puts its C objects, with their `PQCLEAN_*` entry points, into the archive.

#[cfg(feature = "dilithium")]
pub use {pqcrypto_dilithium, pqcrypto_mldsa};

#[cfg(feature = "kyber")]
pub use {pqcrypto_kyber, pqcrypto_mlkem};

#[cfg(feature = "saber")]
pub use pqcrypto_saber;

#[cfg(feature = "ntru")]
pub use pqcrypto_ntru;

#[cfg(feature = "falcon")]
pub use pqcrypto_falcon;

#[cfg(feature = "slhdsa")]
pub use pqcrypto_sphincsplus;

#[cfg(feature = "rainbow")]
pub use pqcrypto_rainbow;

#[cfg(feature = "mceliece")]
pub use pqcrypto_classicmceliece;
