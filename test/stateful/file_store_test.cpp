// The file store: copies, damage, locks, and the stored format.
#include <set>

#include "test/stateful/stores.h"

namespace pqcpp::test {
namespace {

namespace fs = std::filesystem;
using FileStore = FolderTest;

TEST_F(FileStore, AnOldCopyIsMovedForwardAndNeverPastItsEnd) {
  generate("key");
  copy("key", "backup");
  for (std::uint64_t index = 0; index < 3; ++index) EXPECT_EQ(signWith("key"), index);
  copy("backup", "restored");
  const auto restored = store("restored");
  EXPECT_EQ(restored->Read().Remaining(), 29U);
  EXPECT_EQ(signNext(PQC::HSS::Signer(restored)), 3U);
  EXPECT_EQ(restored->SkippedIndices(), 3U);
  EXPECT_EQ(signWith("key"), 4U);

  signNext(PQC::HSS::Signer(store("key"), PQC::StatefulOptions().Batch(100)));
  copy("backup", "key");
  EXPECT_THROW(static_cast<void>(signWith("key")), PQC::KeyExhausted);
}

TEST_F(FileStore, ALostLedgerLeavesTheFileInCharge) {
  generate("key");
  EXPECT_EQ(signWith("key"), 0U);
  fs::remove_all(path("ledgers"));
  EXPECT_EQ(signWith("key"), 1U);
}

TEST_F(FileStore, ACopyFromBeforeASplitStaysOutOfThePart) {
  generate("key");
  copy("key", "whole");
  PQC::HSS::Signer(store("key")).Split(*store("part"), 10);
  copy("part", "old-part");
  copy("whole", "whole-elsewhere");
  EXPECT_EQ(signWith("whole"), 10U);
  EXPECT_EQ(signWith("part"), 0U);  // Its parent's progress does not move it.
  EXPECT_EQ(signWith("old-part"), 1U);

  // An account that has seen only the part.
  EXPECT_EQ(signWith("part", "other"), 1U);
  EXPECT_EQ(signWith("whole-elsewhere", "other"), 10U);
}

TEST_F(FileStore, APartSkipsWhatACopyOfTheWholeHasSigned) {
  generate("key");
  copy("key", "whole");
  PQC::HSS::Signer(store("key")).Split(*store("part"), 10);
  EXPECT_EQ(signWith("whole", "other"), 0U);
  EXPECT_EQ(signWith("part", "other"), 1U);
}

TEST_F(FileStore, CopiesSplitsAndRestoresInAnyOrderRepeatNoIndex) {
  generate("0", kTwoLevels);
  std::size_t files = 1;
  std::set<std::uint64_t> used;
  for (int step = 0; step < 150; ++step) {
    const std::string name = std::to_string(rng.below(files));
    const std::uint64_t remaining = store(name)->Read().Remaining();
    const std::size_t action = rng.below(8);
    if (action == 0) {
      copy(name, std::to_string(files++));
    } else if (action == 1 && remaining > 1) {
      PQC::HSS::Signer(store(name))
          .Split(*store(std::to_string(files++)), 1 + rng.below(remaining / 2));
    } else if (remaining != 0) {
      EXPECT_TRUE(used.insert(signWith(name)).second) << step;
    }
  }
  EXPECT_GT(used.size(), 80U);
}

TEST_F(FileStore, FortyThreadsWithSignersOfTheirOwnRepeatNoIndex) {
  generate("key0", kTwoLevels);
  copy("key0", "key1");
  std::vector<std::uint64_t> indices(40);
  onThreads(40, [&](std::size_t i) { indices[i] = signWith("key" + std::to_string(i % 2)); });
  const std::set distinct(indices.begin(), indices.end());
  EXPECT_EQ(distinct.size(), 40U);
  EXPECT_EQ(*distinct.rbegin(), 39U);
}

TEST_F(FileStore, EveryDamagedByteIsRefusedOrHarmless) {
  generate("key");
  EXPECT_EQ(signWith("key"), 0U);
  const std::string sound = readFile(path("key"));
  const auto state = PQC::SigningState::Decode(sound).Encode();
  std::size_t refused = 0;
  for (std::size_t i = 0; i < sound.size(); ++i) {
    std::string damaged = sound;
    damaged[i] = damaged[i] == 'A' ? 'B' : 'A';
    try {
      EXPECT_EQ(PQC::SigningState::Decode(damaged).Encode(), state) << i;
    } catch (const BERDecodeErr&) {
      ++refused;
    }
  }
  EXPECT_GE(refused, sound.size() - 2);  // The last line's end, and Base64's spare bits.

  const auto refusal = [&](const std::string& contents, const char* cause) {
    write("bad", contents);
    return throwsWith<BERDecodeErr>([&] { PQC::HSS::Signer{store("bad")}; }, {path("bad"), cause});
  };
  std::string changed = sound;
  changed[200] = changed[200] == 'A' ? 'B' : 'A';
  EXPECT_TRUE(refusal(changed, "checksum"));
  EXPECT_TRUE(refusal(sound.substr(0, 300), "cut short"));
  EXPECT_TRUE(refusal("", "empty"));
  EXPECT_TRUE(refusal(sound + sound, "several"));
  EXPECT_TRUE(throwsWith<BERDecodeErr>([&] { static_cast<void>(PQC::LoadKey(sound)); },
                                       {"StatefulSigner"}));
}

TEST_F(FileStore, ADamagedLedgerStopsSigning) {
  generate("key");
  EXPECT_EQ(signWith("key"), 0U);
  const std::string name =
      "ledgers/" + fs::directory_iterator(path("ledgers"))->path().filename().string();
  std::string ledger = readFile(path(name));
  ledger[16] ^= 1;  // The last byte of its one range's next index.
  write(name, ledger);
  EXPECT_TRUE(throwsWith<BERDecodeErr>([&] { static_cast<void>(signWith("key")); },
                                       {"ledger", "checksum"}));
}

TEST_F(FileStore, TextAroundTheKeyStays) {
  generate("key");
  const std::string after = "\r\n" + PQC::HSS::Signer(store("key")).GetPublicKey().ToPEM();
  write("key", "Release key\r\n" + readFile(path("key")) + after);
  EXPECT_EQ(signWith("key"), 0U);
  const std::string text = readFile(path("key"));
  EXPECT_TRUE(text.starts_with("Release key\r\n-----BEGIN PQCPP") && text.ends_with("-\n" + after));
}

TEST_F(FileStore, CreatingReplacesNothingUnlessAllowed) {
  write("key", "precious");
  EXPECT_TRUE(throwsWith<CryptoPP::Exception>([&] { generate("key", "H25/W8"); }, {path("key")}));
  EXPECT_THROW(generate("absent/key", "H25/W8"), CryptoPP::Exception);
  EXPECT_EQ(readFile(path("key")), "precious");
  const auto replacing = store("key");
  replacing->AllowReplacing();
  EXPECT_EQ(signNext(PQC::HSS::Signer(replacing, rng, kOneLevel)), 0U);
}

#if defined(__unix__)

TEST_F(FileStore, ALinkAndAModeStay) {
  constexpr auto kOwner = fs::perms::owner_read | fs::perms::owner_write;
  generate("key");
  EXPECT_EQ(fs::status(path("key")).permissions(), kOwner);
  fs::permissions(path("key"), kOwner | fs::perms::group_read);
  fs::create_symlink("key", path("link"));
  EXPECT_EQ(signWith("link"), 0U);
  EXPECT_TRUE(fs::is_symlink(path("link")));
  EXPECT_EQ(PQC::SigningState::Decode(readFile(path("key"))).next, 1U);
  EXPECT_EQ(fs::status(path("key")).permissions(), kOwner | fs::perms::group_read);
  EXPECT_EQ(fs::status(path("ledgers")).permissions(), fs::perms::owner_all);
}

#endif

/// Each has signed three messages when it is stored, and the fixtures' ledgers know of five.
TEST_F(FileStore, TheFixturesOpenAndSignWithoutBuildingATree) {
  const fs::path fixtures = fs::path(PQCPP_FIXTURES) / "state";
  fs::copy(fixtures, folder, fs::copy_options::recursive);
  for (const std::string name : {"HSS", "XMSS", "XMSSMT"}) {
    const auto file = store(name + ".pem");
    EXPECT_EQ(store(name + ".pem", "none")->Read().next, 3U);
    const PQC::SigningState before = file->Read();
    EXPECT_EQ(before.next, 5U);
    const PQC::StatefulSigner signer(file, PQC::StatefulOptions().Password("pqcpp"));
    const auto publicKey = PQC::VerifyingKey::FromPEM(readFile(path(name + ".public.pem")));
    EXPECT_TRUE(PQC::Verifier(publicKey).Verify(kMessage, signer.Sign(rng, kMessage)));
    EXPECT_EQ(file->Read().trees, before.trees);
  }
}

}  // namespace
}  // namespace pqcpp::test
