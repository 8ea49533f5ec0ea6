// The seam of the schemes with state: what is saved, what is rebuilt, and what is refused.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "pqcpp/hash_based.h"
#include "test/support/stateful_key.h"

namespace pqcpp::test {
namespace {

namespace PQC = CryptoPP::PQC;
using Buffer = std::vector<std::uint8_t>;

const Buffer kMessage{1, 2, 3};

Buffer seeds() {
  Buffer bytes(192);
  std::iota(bytes.begin(), bytes.end(), 1);
  return bytes;
}

Buffer savedOf(const StatefulKey& key) {
  return {key.trees.saved().begin(), key.trees.saved().end()};
}

KeyShape shapeOf(const PQC::Scheme& scheme, std::string_view parameters) {
  return shapeOfStatefulKey(scheme, makeStatefulKey(scheme, parameters, seeds()));
}

struct TwoLevels : testing::Test {
  const PQC::Scheme scheme = PQC::HSS::GetScheme();
  const Buffer privateKey = makeStatefulKey(scheme, "H10/W1,H5/W2", seeds());
  StatefulKey key{scheme, privateKey};
};

TEST_F(TwoLevels, OnlyANewSubtreeOrTreeCostsLeaves) {
  ASSERT_TRUE(key.moveTo(0));
  EXPECT_EQ(key.workers.leaves, 1024U + 32);
  EXPECT_EQ(key.shape.firstLeaves, 1024U + 32);
  const Buffer first = savedOf(key);
  for (std::uint64_t index = 0; index <= 32; ++index) {
    key.workers.leaves = 0;
    EXPECT_TRUE(scheme.Verify(key.sign(index, kMessage), kMessage, key.publicKey()));
    EXPECT_EQ(key.workers.leaves, index % 16 == 0 ? index : 0);
    EXPECT_EQ(savedOf(key) == first, index < 32);
  }
}

TEST_F(TwoLevels, ARestartRebuildsOneSubtreeOfEachLevel) {
  const Buffer signature = key.sign(12345, kMessage);
  StatefulKey restarted(scheme, privateKey, savedOf(key));
  EXPECT_EQ(restarted.publicKey(), key.publicKey());
  EXPECT_EQ(restarted.sign(12345, kMessage), signature);
  EXPECT_EQ(restarted.workers.leaves, 16U + 16);
}

TEST_F(TwoLevels, WorkersMayGiveUpAnywhere) {
  const Buffer early = key.sign(5, kMessage);
  const Buffer late = key.sign(20000, kMessage);
  for (std::size_t jobs = 0; jobs < 3; ++jobs) {
    key.workers.jobsLeft = jobs;
    EXPECT_FALSE(key.moveTo(5));
    key.workers.jobsLeft = 100;
    EXPECT_EQ(StatefulKey(scheme, privateKey, savedOf(key)).sign(20000, kMessage), late);
    EXPECT_EQ(key.sign(jobs == 1 ? 5 : 20000, kMessage), jobs == 1 ? early : late);
    ASSERT_TRUE(key.moveTo(20000));
  }
}

TEST_F(TwoLevels, AMessageIsSignedOnceAndAtItsOwnIndex) {
  ASSERT_TRUE(key.moveTo(1));
  OwnArena home(key.messageBytes);
  MessageSink& message = key.trees.startMessage(*home, 2);
  Buffer signature(key.shape.signatureBytes);
  EXPECT_STREQ(key.trees.finish(*key.work, signature, message).reason,
               "the trees are not at the message's index");
  ASSERT_TRUE(key.moveTo(2));
  EXPECT_TRUE(key.trees.finish(*key.work, signature, message).ok());
  EXPECT_STREQ(key.trees.finish(*key.work, signature, message).reason,
               "the message has been signed already");
}

TEST_F(TwoLevels, ADamagedRowGivesNoSignature) {
  ASSERT_TRUE(key.moveTo(0));
  for (const std::size_t at : {std::size_t{8 + 32 + 32}, key.shape.savedBytes - 1}) {
    Buffer saved = savedOf(key);
    saved[at] ^= 1;
    EXPECT_THROW(StatefulKey(scheme, privateKey, saved).sign(0, kMessage), std::invalid_argument);
  }
}

TEST(SigningTrees, LeaveNoSeedInTheirWork) {
  for (const auto& [scheme, parameters] : {std::pair{PQC::HSS::GetScheme(), "SHAKE256/H5/W1"},
                                           {PQC::XMSSMT::GetScheme(), "SHA2_20/4_192"}}) {
    const Buffer all = seeds();
    StatefulKey key(scheme, makeStatefulKey(scheme, parameters, all));
    key.sign(0, kMessage);
    const auto left =
        (*key.work).take<std::uint8_t>(key.shape.workBytes - Arena::bytesFor<char>(0));
    for (const std::size_t start : {0U, 24U})  // In XMSS, SK_SEED and SK_PRF.
      EXPECT_TRUE(std::ranges::search(left, Bytes(all).subspan(start, 8)).empty()) << parameters;
  }
}

TEST(SigningTrees, HaveTheirStoredFormats) {
  const Buffer all = seeds();
  Buffer hss{0, 0, 0, 2, 0, 0, 0, 11, 0, 0, 0, 7, 0, 0, 0, 10, 0, 0, 0, 8};
  std::copy_n(all.begin(), 24 + 16, std::back_inserter(hss));
  EXPECT_EQ(makeStatefulKey(PQC::HSS::GetScheme(), "SHA256-192/H10/W4,H5/W8", all), hss);
  Buffer xmss{0, 0, 0, 3};
  std::copy_n(all.begin(), 96, std::back_inserter(xmss));
  EXPECT_EQ(makeStatefulKey(PQC::XMSS::GetScheme(), "SHA2_20_256", all), xmss);

  EXPECT_EQ(shapeOf(PQC::HSS::GetScheme(), "H5/W1,H10/W1,H15/W1,H20/W1,H25/W1").savedBytes,
            5 * (8 + 32) + 32U * (2 + 64 + 512 + 4096 + 8192));
  EXPECT_EQ(shapeOf(PQC::XMSS::GetScheme(), "SHA2_16_192").savedBytes, 8U + 24 + 24 * 1024);
  EXPECT_EQ(shapeOf(PQC::XMSS::GetScheme(), "SHA2_20_512").savedBytes, 8U + 64 + 64 * 2048);
}

TEST(SigningTrees, CountUpTo64Bits) {
  EXPECT_EQ(shapeOf(PQC::HSS::GetScheme(), "H20/W8,H20/W8,H20/W8").capacity, 1ULL << 60);
  EXPECT_EQ(shapeOf(PQC::HSS::GetScheme(), "H25/W8,H20/W8,H20/W8").capacity, ~0ULL);
  const PQC::Scheme scheme = PQC::HSS::GetScheme();
  const char* const levels = "H10/W1,H10/W1,H10/W1,H10/W1,H10/W1,H10/W1,H5/W1";
  StatefulKey key(scheme, makeStatefulKey(scheme, levels, seeds()));
  const Buffer signature = key.sign(~0ULL - 1, kMessage);
  EXPECT_TRUE(scheme.Verify(signature, kMessage, key.publicKey()));
  EXPECT_EQ(loadBigEndian<std::uint32_t>(&signature[4]), 511U);
}

TEST(SigningTrees, RefuseAMalformedPrivateKey) {
  for (const auto& [scheme, parameters] :
       {std::pair{PQC::HSS::GetScheme(), "H5/W1,H5/W1"}, {PQC::XMSS::GetScheme(), "SHA2_10_256"}}) {
    Buffer key = makeStatefulKey(scheme, parameters, seeds());
    key.push_back(0);
    for (std::size_t size = 0; size <= key.size(); ++size) {
      const Buffer cut(key.data(), key.data() + size);
      KeyShape shape;
      EXPECT_EQ(seamOf(scheme).statefulSigning()->readPrivateKey(shape, cut).ok(),
                size == key.size() - 1);
    }
    key.pop_back();
    for (std::size_t at = 0; at < (scheme.Name() == "HSS" ? 20U : 4U); ++at) {
      Buffer changed = key;
      changed[at] ^= 0x40;
      EXPECT_THROW(shapeOfStatefulKey(scheme, changed), std::invalid_argument) << at;
    }
  }
}

}  // namespace
}  // namespace pqcpp::test
