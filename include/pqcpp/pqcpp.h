/// \file
/// \brief All of pqcpp: post-quantum cryptography for Crypto++, in namespace CryptoPP::PQC.
#pragma once

// IWYU pragma: begin_exports
#include "pqcpp/age.h"
#include "pqcpp/any_key.h"
#include "pqcpp/bike.h"
#include "pqcpp/dilithium.h"
#include "pqcpp/falcon.h"
#include "pqcpp/frodo.h"
#include "pqcpp/haetae.h"
#include "pqcpp/hpke.h"
#include "pqcpp/hqc.h"
#include "pqcpp/hybrid.h"
#include "pqcpp/kem.h"
#include "pqcpp/kyber.h"
#include "pqcpp/mceliece.h"
#include "pqcpp/mldsa.h"
#include "pqcpp/mlkem.h"
#include "pqcpp/ntru.h"
#include "pqcpp/ntruprime.h"
#include "pqcpp/rainbow.h"
#include "pqcpp/rng.h"
#include "pqcpp/saber.h"
#include "pqcpp/scheme.h"
#include "pqcpp/signature.h"
#include "pqcpp/slhdsa.h"
#include "pqcpp/smaugt.h"
#include "pqcpp/sphincs.h"
#include "pqcpp/tiger.h"
// IWYU pragma: end_exports
