// A stateful signer, on a store of the user's own.
#include <set>
#include <sstream>
#include <type_traits>

#include "test/stateful/stores.h"
#include "test/support/child.h"

namespace pqcpp::test {
namespace {

using Options = PQC::StatefulOptions;

static_assert(std::is_base_of_v<CryptoPP::PK_Signer, PQC::HSS::Signer>);
static_assert(!std::is_default_constructible_v<PQC::StatefulSigner> &&
              !std::is_copy_constructible_v<PQC::StatefulSigner> &&
              !std::is_copy_assignable_v<PQC::XMSS::Signer>);

class StatefulSigner : public testing::Test {
 protected:
  PQC::HSS::Signer make(const char* parameters = kOneLevel, const Options& options = {}) {
    return {store, rng, parameters, options};
  }
  [[nodiscard]] PQC::SigningState& state() const { return store->state.value(); }

  const std::shared_ptr<MemoryStore> store = std::make_shared<MemoryStore>();
  SeededRng rng;
};

TEST_F(StatefulSigner, TheLastSignatureIsValidAndTheNextAnError) {
  const auto signer = make();
  for (std::uint64_t index = 0; index < 32; ++index) {
    EXPECT_EQ(signer.Remaining(), 32 - index);
    EXPECT_EQ(signNext(signer), index);
    EXPECT_EQ(state().next, index + 1);
  }
  EXPECT_TRUE(throwsWith<PQC::KeyExhausted>([&] { signNext(signer); }, {"HSS", "no signatures"}));
  const PQC::StatefulSigner reopened(store);
  EXPECT_EQ(reopened.GetPublicKey(), signer.GetPublicKey());
  EXPECT_THROW(signNext(reopened), PQC::KeyExhausted);
}

TEST_F(StatefulSigner, EachSchemeSignsInAFilterAndOpensAgain) {
  for (const auto& [name, parameters, length] :
       {std::tuple("HSS", "H5/W8", 1296U), std::tuple("XMSS", "SHA2_10_256", 2500U),
        std::tuple("XMSSMT", "SHA2_20/4_256", 9251U)}) {
    const auto own = std::make_shared<MemoryStore>();
    const PQC::StatefulSigner made(own, rng, PQC::Scheme::Find(name), parameters);
    const PQC::StatefulSigner signer(own);
    EXPECT_EQ(signer.AlgorithmName(), name);
    EXPECT_EQ(signer.Parameters(), parameters);

    std::string output;
    CryptoPP::SignerFilter filter(CryptoPP::NullRNG(), signer, new CryptoPP::StringSink(output));
    filter.Put(PQC::ByteView(kMessage).data(), 3);
    filter.PutMessageEnd(PQC::ByteView(kMessage).data() + 3, kMessage.size() - 3);
    filter.MessageEnd();
    ASSERT_EQ(output.size(), 2 * length);
    const PQC::Verifier verifier(made.GetPublicKey());
    EXPECT_TRUE(verifier.Verify(kMessage, output.substr(0, length)));
    EXPECT_TRUE(verifier.Verify({}, output.substr(length)));
    EXPECT_EQ(own->Read().next, 2U);
  }
}

TEST_F(StatefulSigner, ABatchIsOneWriteAndItsRestIsWasted) {
  {
    const auto signer = make(kOneLevel, Options().Batch(20));
    for (std::uint64_t index = 0; index < 5; ++index) EXPECT_EQ(signNext(signer), index);
    EXPECT_EQ(store->updates, 1);
    EXPECT_EQ(signer.Remaining(), 27U);
  }
  const PQC::HSS::Signer next(store, Options().Batch(~std::uint64_t{0}));
  EXPECT_EQ(signNext(next), 20U);
  EXPECT_EQ(state().next, 32U);
  EXPECT_THROW(static_cast<void>(Options().Batch(0)), InvalidArgument);
}

TEST_F(StatefulSigner, AFailedWriteGivesNoSignature) {
  const auto signer = make();
  store->isFailing = true;
  Buffer signature(signer.SignatureLength(), 0xFF);
  EXPECT_THROW(signer.SignMessage(rng, nullptr, 0, signature.data()), MemoryStore::Failure);
  EXPECT_EQ(signature, Buffer(signature.size()));

  const std::unique_ptr<CryptoPP::PK_MessageAccumulator> parts(signer.NewSignatureAccumulator(rng));
  EXPECT_THROW(parts->Update(signature.data(), 1), MemoryStore::Failure);
  store->isFailing = false;
  EXPECT_TRUE(
      throwsWith<CryptoPP::Exception>([&] { parts->Update(signature.data(), 1); }, {"begin anew"}));
  EXPECT_THROW(signer.SignAndRestart(rng, *parts, signature.data()), CryptoPP::Exception);
  EXPECT_EQ(signNext(signer), 0U);
}

TEST_F(StatefulSigner, AnAbandonedMessageKeepsItsIndexFromEveryOther) {
  const auto signer = make(kTwoLevels);
  const std::unique_ptr<CryptoPP::PK_MessageAccumulator> late(signer.NewSignatureAccumulator(rng));
  const PQC::ByteView message(kMessage);
  late->Update(message.data(), 1);
  late->Restart();
  late->Update(message.data(), message.size());
  for (std::uint64_t index = 2; index < 40; ++index) EXPECT_EQ(signNext(signer), index);

  Buffer signature(signer.SignatureLength());
  signer.SignAndRestart(rng, *late, signature.data());  // In a tree that the signer has left.
  EXPECT_EQ(indexOf(signature), 1U);
  EXPECT_TRUE(PQC::Verifier(signer.GetPublicKey()).Verify(message, signature));
  EXPECT_THROW(PQC::HSS::Signer(store).SignAndRestart(rng, *late, signature.data()),
               InvalidArgument);
}

TEST_F(StatefulSigner, AStreamThatDidNotOpenSpendsNothing) {
  const auto signer = make();
  std::ifstream absent("");
  EXPECT_THROW(static_cast<void>(signer.SignStream(rng, absent)), CryptoPP::Exception);
  std::istringstream stream{std::string(kMessage)};
  const auto signature = signer.SignStream(rng, stream);
  EXPECT_EQ(indexOf(signature), 0U);
  EXPECT_TRUE(PQC::Verifier(signer.GetPublicKey()).Verify(kMessage, signature));
}

TEST_F(StatefulSigner, ThreadsShareOneSigner) {
  const auto signer = make(kTwoLevels, Options().Batch(3));
  std::vector<std::uint64_t> indices(80);
  onThreads(40, [&](std::size_t thread) {
    indices[thread] = signNext(signer);
    std::istringstream stream("x");
    indices[40 + thread] = indexOf(signer.SignStream(CryptoPP::NullRNG(), stream));
  });
  EXPECT_EQ(std::set(indices.begin(), indices.end()).size(), 80U);
}

TEST_F(StatefulSigner, RefusesAStoreThatGoesBackOrHoldsAnotherKey) {
  const auto signer = make();
  signNext(signer);
  state().next = 0;
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { signNext(signer); }, {"gone back"}));
  state().next = 1;
  state().end = 33;
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { signNext(signer); }, {"range"}));

  const PQC::SigningState first = std::exchange(store->state, std::nullopt).value();
  make();
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { signNext(signer); }, {"public key"}));
  EXPECT_EQ(state().next, 0U);
  state().publicKey = first.publicKey;
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { PQC::HSS::Signer{store}; }, {"public key"}));
  EXPECT_TRUE(throwsWith<InvalidMaterial>([&] { PQC::XMSS::Signer{store}; }, {"XMSS", "HSS"}));
}

TEST_F(StatefulSigner, ARestartBuildsNoTreeWholeUnlessItsNodesAreFalse) {
  std::uint64_t leaves = 0;
  const auto counting = Options().Progress([&](std::uint64_t done, std::uint64_t total) {
    EXPECT_LE(done, total);
    leaves = std::max(leaves, done);
  });
  make("H10/W1,H10/W1", counting);
  EXPECT_GE(leaves, 2048U);

  const auto leavesToSign = [&] {
    leaves = 0;
    const PQC::HSS::Signer signer(store, counting);
    EXPECT_TRUE(PQC::Verifier(signer.GetPublicKey()).Verify({}, signer.Sign(rng, {})));
    return leaves;
  };
  EXPECT_LT(leavesToSign(), 256U);
  state().next = 5000;
  EXPECT_GE(leavesToSign(), 1024U);  // Another lower tree.
  EXPECT_LT(leavesToSign(), 256U);

  const auto sound = state().trees;
  state().trees[sound.size() * 3 / 4] ^= 1;
  EXPECT_GE(leavesToSign(), 2048U);
  EXPECT_EQ(state().trees, sound);
}

TEST_F(StatefulSigner, TheKeyIsTheSameOnAnyNumberOfThreads) {
  std::set<Buffer> keys;
  for (const unsigned threads : {1U, 2U, 7U}) {
    SeededRng same;
    const PQC::HSS::Signer signer(std::make_shared<MemoryStore>(), same, "H10/W1",
                                  Options().Threads(threads));
    keys.insert(copyOf(signer.GetPublicKey().ToBytes()));
  }
  EXPECT_EQ(keys.size(), 1U);
}

TEST_F(StatefulSigner, GenerationThatFailsStoresNothing) {
  const auto stop = [](std::uint64_t, std::uint64_t) { throw std::range_error("stop"); };
  EXPECT_THROW(make("H25/W1", Options().Progress(stop)), std::range_error);
  EXPECT_TRUE(throwsWith<InvalidArgument>([&] { make("H11/W4"); }, {"HSS", "H11/W4"}));
  FailingRng failing(0);
  EXPECT_THROW(PQC::HSS::Signer(store, failing, kOneLevel), FailingRng::Failure);
  EXPECT_THROW(PQC::HSS::Signer(store, rng, PQC::XMSS::GetScheme(), "SHA2_10_256"),
               InvalidMaterial);
  EXPECT_THROW(PQC::HSS::Signer(nullptr), InvalidArgument);
  EXPECT_FALSE(store->state);

  auto signer = make();
  EXPECT_THROW(make("H25/W8"), MemoryStore::Failure);  // At once, and not after hours.
  EXPECT_THROW(signer.AccessPrivateKey(), CryptoPP::NotImplemented);
}

TEST_F(StatefulSigner, ASplitGivesDisjointRanges) {
  auto signer = make(kTwoLevels);
  signNext(signer);
  const auto part = std::make_shared<MemoryStore>();
  for (const std::uint64_t count : {0U, 1023U, 5000U}) {
    EXPECT_TRUE(throwsWith<InvalidArgument>([&] { signer.Split(*part, count); }, {"1023"}));
  }
  EXPECT_THROW(signer.Split(*store, 2), MemoryStore::Failure);
  store->isFailing = true;
  EXPECT_THROW(signer.Split(*part, 2), MemoryStore::Failure);
  EXPECT_FALSE(part->state);
  store->isFailing = false;

  signer.Split(*part, 40);
  EXPECT_EQ(signNext(signer), 41U);
  const PQC::HSS::Signer backup(part);
  EXPECT_EQ(backup.GetPublicKey(), signer.GetPublicKey());
  for (std::uint64_t index = 1; index <= 40; ++index) EXPECT_EQ(signNext(backup), index);
  EXPECT_THROW(signNext(backup), PQC::KeyExhausted);
}

TEST_F(StatefulSigner, APasswordIsNeededAndCanBeChanged) {
  auto signer = make(kOneLevel, Options().Password("old", 1));
  EXPECT_TRUE(state().IsEncrypted());
  EXPECT_THROW(PQC::HSS::Signer{store}, PQC::PasswordError);
  EXPECT_EQ(signNext(PQC::HSS::Signer(store, Options().Password(std::string("old")))), 0U);

  signer.ChangePassword(PQC::SaveOptions().Password("new", 1));
  EXPECT_EQ(signNext(signer), 1U);
  EXPECT_THROW(PQC::HSS::Signer(store, Options().Password("old")), PQC::PasswordError);
  PQC::HSS::Signer(store, Options().Password("new")).ChangePassword({});
  EXPECT_FALSE(state().IsEncrypted());
  EXPECT_EQ(signNext(PQC::HSS::Signer(store)), 2U);
}

#if defined(__unix__)

TEST_F(StatefulSigner, AChildOfForkRefusesItsParentsBatchAndMessage) {
  const auto signer = make(kOneLevel, Options().Batch(8));
  const std::unique_ptr<CryptoPP::PK_MessageAccumulator> begun(signer.NewSignatureAccumulator(rng));
  Buffer signature(signer.SignatureLength());
  begun->Update(signature.data(), 1);
  EXPECT_TRUE(holdsInChild([&] {
    using CryptoPP::Exception;
    return throwsWith<Exception>([&] { signNext(signer); }, {"fork()"}) &&
           throwsWith<Exception>([&] { signer.SignAndRestart(rng, *begun, signature.data()); },
                                 {"fork()"});
  }));
  EXPECT_EQ(signNext(signer), 1U);
}

#endif

}  // namespace
}  // namespace pqcpp::test
