// Each allocation fails in turn. An operation must then throw, leak nothing, and leave no output.
#include "test/memory/heap.h"
#include "test/support/support.h"

namespace pqcpp::test {
namespace {

class AllocationFailure : public SchemeTest {
 protected:
  void SetUp() override {
    if (!canWatchHeap()) GTEST_SKIP() << "needs glibc and a build without sanitizers";
  }

  /// `operation` fills `outputs`, or changes a key, for which `isIntact` is then asked.
  void failEach(
      const std::function<void(SeededRng&)>& operation, std::initializer_list<Buffer*> outputs,
      const std::function<bool()>& isIntact = [] { return true; }) const {
    SeededRng once;
    operation(once);  // What is built on first use is no leak.
    for (std::size_t index = 0;; index += 1 + (isSlow(scheme) ? index / 4 : index / 64)) {
      for (Buffer* output : outputs) output->assign(output->size(), 0);
      SeededRng same;
      const FailedRun run = failAllocation(index, [&] { operation(same); });
      if (!run.reached) return;
      ASSERT_TRUE(run.threw) << "allocation " << index;
      ASSERT_EQ(run.leaked, 0) << "allocation " << index;
      ASSERT_TRUE(isIntact()) << "allocation " << index;
      for (const Buffer* output : outputs) ASSERT_EQ(*output, Buffer(output->size())) << index;
    }
  }

  template <PQC::SchemeKind kKind>
  void checkKeyFiles() {
    using Private = PQC::RuntimePrivateKey<kKind>;
    const auto options = PQC::LoadOptions().AllowBroken().Password(scheme.Name());
    const auto protection = PQC::SaveOptions().Password(scheme.Name(), 1);
    const Private kept(rng, scheme);
    const Buffer other = saved(Private(rng, scheme), protection);
    Private key = kept;
    failEach(
        [&](SeededRng& /*same*/) {
          load(key, other, options);
          key = kept;
        },
        {}, [&] { return key.ToBytes() == kept.ToBytes(); });
    failEach(
        [&](SeededRng& same) {
          static_cast<void>(PQC::LoadKey(kept.ToPEM(protection, same), options));
        },
        {});
  }
};
PQCPP_TEST_SCHEMES(AllocationFailure, PQC::SchemeKind::KEM, PQC::SchemeKind::Signature);

TEST_P(AllocationFailure, InTheOperations) {
  if (scheme.Kind() == PQC::SchemeKind::KEM) {
    const Exchange good(scheme, rng);
    Exchange e = good;
    failEach([&](SeededRng& same) { scheme.KemKeypair(e.pk, e.sk, same); }, {&e.pk, &e.sk});
    failEach([&](SeededRng& same) { scheme.KemEnc(e.ct, e.ss, good.pk, same); }, {&e.ct, &e.ss});
    failEach([&](SeededRng& /*same*/) { scheme.KemDec(e.ss, good.ct, good.sk); }, {&e.ss});
    failEach(
        [&](SeededRng& same) {
          PQC::Encapsulator(PQC::EncapsulationKey::FromBytes(scheme, good.pk))
              .Encapsulate(same, e.ct, e.ss);
        },
        {&e.ct, &e.ss});
  } else {
    const Signed good(scheme, rng);
    Signed s = good;
    s.signature.resize(scheme.SignatureLength());
    failEach([&](SeededRng& same) { scheme.Keypair(s.pk, s.sk, same); }, {&s.pk, &s.sk});
    failEach([&](SeededRng& same) { scheme.Signature(s.signature, good.message, good.sk, same); },
             {&s.signature});
    failEach(
        [&](SeededRng& /*same*/) {
          static_cast<void>(scheme.Verify(good.signature, good.message, good.pk));
        },
        {});
    const PQC::Signer signer{PQC::SigningKey(rng, scheme)};
    failEach(
        [&](SeededRng& same) {
          static_cast<void>(
              PQC::Verifier(signer).Verify(good.message, signer.Sign(same, good.message)));
        },
        {});
  }
}

TEST_P(AllocationFailure, InKeyFiles) {
  if (scheme.Backend() != PQC::Scheme::All().front().Backend())
    GTEST_SKIP() << "files load on the default back end";
  if (scheme.Kind() == PQC::SchemeKind::KEM) return checkKeyFiles<PQC::SchemeKind::KEM>();
  checkKeyFiles<PQC::SchemeKind::Signature>();
}

TEST(AllocationProbe, SeesWhatIsPlanted) {
  if (!canWatchHeap()) GTEST_SKIP();
  Buffer* lost = nullptr;
  const FailedRun leaking = failAllocation(1, [&] {
    lost = new Buffer;
    lost->resize(8);
  });
  EXPECT_TRUE(leaking.reached && leaking.threw);
  EXPECT_EQ(leaking.leaked, 1);
  delete lost;
  const FailedRun swallowing = failAllocation(0, [] { delete new (std::nothrow) Buffer; });
  EXPECT_TRUE(swallowing.reached && !swallowing.threw);
}

}  // namespace
}  // namespace pqcpp::test
