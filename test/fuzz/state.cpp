// A key file with state, and a ledger. An input is also tried as their fields under a right
// checksum, which a fuzzer could not find.
#include "common/base/text.h"
#include "encoding/error.h"
#include "encoding/pem.h"
#include "keyfile/recognition.h"
#include "state/ledger.h"
#include "state/state_file.h"
#include "test/fuzz/target.h"

namespace pqcpp::fuzz {
namespace {

struct Store : PQC::StateStore {
  void CheckCreate() override {}
  void Create(const PQC::SigningState& first) override { state = first; }
  PQC::SigningState Read() override { return state; }
  void Update(const std::function<void(PQC::SigningState&)>& change) override { change(state); }

  PQC::SigningState state;
};

std::vector<Buffer> seeds() {
  std::vector<Buffer> inputs{copyOf(state::encodeRange({3, 9}) + state::encodeRange({9, 32}))};
  for (const auto& [name, parameters] :
       {std::pair("HSS", "H5/W1,H5/W1"), {"XMSSMT", "SHA2_20/4_256"}}) {
    const auto store = std::make_shared<Store>();
    const PQC::StatefulSigner made(store, PQC::SystemRNG(), PQC::Scheme::Find(name), parameters);
    inputs.push_back(copyOf(store->state.Encode()));
    const SecByteBlock record = pem::decode(pem::Text(inputs.back()).blocks().front());
    der::Reader parts = der::openSequence(bytesOf(record), "");
    parts.readUnsigned("");
    inputs.push_back(copyOf(parts.read(der::kSequence, "")));
  }
  return inputs;
}

void asLedger(Bytes file) {
  try {
    const state::Ledger ledger(file);
    const std::uint64_t next = ledger.nextOf({5, 32});
    require(next >= 5 && next <= 32, "a ledger moves a range forward, and not past its end");
    require(state::Ledger(bytesOf(ledger.encode())).nextOf({5, 32}) == next, "a ledger comes back");
  } catch (const encoding::Error&) {  // NOLINT(bugprone-empty-catch)
  }
}

void asKeyFile(Bytes file) {
  const auto store = std::make_shared<Store>();
  try {
    store->state = PQC::SigningState::Decode(file);
    const SecByteBlock rewritten = state::withState(file, store->state);
    require(PQC::SigningState::Decode(rewritten).Encode() == store->state.Encode(),
            "a file that is rewritten has the same state");
    const auto noTallTree = [](std::uint64_t /*done*/, std::uint64_t total) {
      if (total > 64) throw CryptoPP::InvalidArgument("this would take too long");
    };
    const PQC::StatefulSigner signer(store, PQC::StatefulOptions().Threads(1).Progress(noTallTree));
    require(PQC::Verifier(signer.GetPublicKey()).Verify({}, signer.Sign(CryptoPP::NullRNG(), {})),
            "a key that opens makes valid signatures");
  } catch (const CryptoPP::Exception&) {  // NOLINT(bugprone-empty-catch)
  }
}

void files(const Buffer& input) {
  const SecByteBlock record = state::sealRecord(input);
  asLedger(input);
  asLedger(bytesOf(record));
  asKeyFile(input);
  asKeyFile(asBytes(pem::encode(keyfile::kStatefulKeyLabel, bytesOf(record))));
}

[[maybe_unused]] const bool kAdded = add("state", {seeds, files});

}  // namespace
}  // namespace pqcpp::fuzz
