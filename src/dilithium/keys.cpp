#include "dilithium/keys.h"

#include <cstddef>
#include <span>
#include <type_traits>

#include "common/base/constant_time.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "dilithium/encoding.h"
#include "dilithium/private_key.h"
#include "dilithium/products.h"
#include "dilithium/rounding.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

/// What leads from s1 and s2 to both halves of t.
class KeyWorkspace {
  using Product = std::conditional_t<PublicKey::kViewsBytes, StreamedProduct, PassingProduct>;

 public:
  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<KeyWorkspace>() + Arena::bytesFor<Poly>(Product::sumCount(p)) +
           Product::bytesTaken(p, p.l);
  }

  KeyWorkspace(Arena& memory, const Instance& p, Bytes rho, keccak::Batch& batch,
               TransformedPublicKey* kept)
      : sums_(memory.take<Poly>(Product::sumCount(p))),
        a_({memory, spare_, sums_}, p, rho, batch, kept == nullptr ? nullptr : kept->kept()) {}
  KeyWorkspace(const KeyWorkspace&) = delete;
  KeyWorkspace& operator=(const KeyWorkspace&) = delete;
  ~KeyWorkspace() { wipe(bytesOfWords(sums_)); }

  /// May overwrite it.
  void setS1(std::size_t j, Poly& s1) { a_.setElement(j, s1); }

  /// Row i of A s1 + s2, rounded into t1 and t0. The latter replaces s2.
  void computeT(std::size_t i, Poly& s2) {
    a_.row(t1, i);
    for (std::size_t n = 0; n < kN; n += Vector::kWidth) {
      const auto [high, low] =
          power2Round(Reducer::canonical(Vector::load(&t1[n]) + Vector::load(&s2[n])));
      high.store(&t1[n]);
      low.store(&s2[n]);
    }
  }

  Wiped<Poly> t1;

 private:
  Wiped<Spectrum> spare_;
  std::span<Poly> sums_;
  Product a_;
};

/// pkEncode, Algorithm 22, a row at a time. The hash of what is written runs beside the next row.
class PublicKeyWriter {
 public:
  PublicKeyWriter(keccak::Batch& batch, MutableBytes publicKey, Bytes rho)
      : publicKey_(publicKey), rest_(append(publicKey, rho)), hash_(batch, kH, publicKey) {}

  void add(const Poly& t1) {
    encodeT1(rest_, t1);
    hash_.advance(rest_.size());
  }

  void finishHash(MutableBytes tr) {
    hash_.finish(tr);
    // The public key and its hash.
    ct::declassify(publicKey_);
    ct::declassify(tr);
  }

 private:
  MutableBytes publicKey_;
  MutableBytes rest_;
  keccak::TrailingHash hash_;
};

/// What a kept key lacks once it has A.
void complete(TransformedPublicKey* kept, Poly& scratch, const Parameters& p, Bytes publicKey,
              Bytes tr) {
  if (!PublicKey::kViewsBytes && kept != nullptr) kept->complete(scratch, p, publicKey, tr);
}

}  // namespace

std::size_t keyPairBytes(const Parameters& p) {
  // Those polynomials also leave room for the one of derivePublicKey().
  return Arena::bytesFor<keccak::Batch>() + SecretStream::bytesTaken(p) +
         KeyWorkspace::bytesTaken(p);
}

void generateKeyPair(Arena& work, const Instance& p, MutableBytes publicKey,
                     MutableBytes privateKey, Bytes xi, TransformedPublicKey* kept) {
  PrivateKeyParts sk(p, privateKey);
  Wiped<ByteArray<2 * kSeedBytes + kHashBytes>> seeds;
  const ByteArray<2> kAndL = twoBytes(p.l << 8 | p.k);
  keccak::hash(kH, seeds, {xi, Bytes(kAndL).first(p.dimensionBytes)});  // 1
  Bytes k = seeds;
  const Bytes rho = take(k, kSeedBytes);
  const Bytes rhoPrime = take(k, kHashBytes);
  ct::declassify(rho);  // It is part of the public key.

  const Scratch<keccak::Batch> batch(work);
  SecretStream s(work, p, *batch, rhoPrime);                        // 4
  const Scratch<KeyWorkspace> w(work, work, p, rho, *batch, kept);  // 3
  for (std::size_t j = 0; j < p.l; ++j) {
    Poly& s1 = s.next();
    encodeS(sk.s, s1, p);  // The parts of 10 are written as they come.
    w->setS1(j, s1);
  }
  PublicKeyWriter pk(*batch, publicKey, rho);
  for (std::size_t i = 0; i < p.k; ++i) {
    Poly& s2ThenT0 = s.next();
    encodeS(sk.s, s2ThenT0, p);
    w->computeT(i, s2ThenT0);  // 5, 6
    pk.add(w->t1);             // 8
    encodeT0(sk.t0, s2ThenT0);
  }
  pk.finishHash(sk.tr);  // 9
  append(sk.rho, rho);   // 10
  append(sk.k, k);
  complete(kept, w->t1, p, publicKey, sk.tr);
}

Status derivePublicKey(Arena& work, const Instance& p, MutableBytes publicKey, Bytes privateKey,
                       TransformedPublicKey* kept) {
  auto sk = openPrivateKey(p, privateKey);
  const Scratch<keccak::Batch> batch(work);
  const Scratch<Wiped<Poly>> poly(work);
  const Scratch<KeyWorkspace> w(work, work, p, sk.rho, *batch, kept);
  for (std::size_t j = 0; j < p.l; ++j) {
    PQCPP_TRY(decodeCheckedS(*poly, sk.s, p));
    w->setS1(j, *poly);
  }
  PublicKeyWriter pk(*batch, publicKey, sk.rho);
  ct::Mask t0Agrees = ct::Mask::ifZero(0);
  for (std::size_t i = 0; i < p.k; ++i) {
    PQCPP_TRY(decodeCheckedS(*poly, sk.s, p));
    w->computeT(i, *poly);
    pk.add(w->t1);
    decodeT0(w->t1, sk.t0);
    t0Agrees = t0Agrees &
               ct::Mask::ifEqual(bytesOfWords(std::span(*poly)), bytesOfWords(std::span(w->t1)));
  }
  Hash room;
  const MutableBytes tr = MutableBytes(room).first(p.trBytes);
  pk.finishHash(tr);
  complete(kept, w->t1, p, publicKey, tr);

  // Both are true for every real key, and the status tells the caller.
  PQCPP_TRY(require(t0Agrees.declassify(),
                    "the private key's t0 does not follow from its rho, s1 and s2"));
  return require(ct::Mask::ifEqual(sk.tr, tr).declassify(),
                 "the private key's tr is not the hash of its public key");
}

PQCPP_END_BACKEND
