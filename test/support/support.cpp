#include "test/support/support.h"

#include <cryptopp/hex.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <thread>

#include "test/support/sampling.h"

void CryptoPP::PQC::PrintTo(const Scheme& scheme, std::ostream* out) { *out << scheme.Name(); }

namespace pqcpp::test {
namespace {

bool isChosen(const PQC::Scheme& scheme) {
  if (scheme.Has(PQC::SchemeFeature::Stateful)) return false;  // See hash_based.h.
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes the environment.
  if (const char* const only = std::getenv("PQCPP_TEST_ONLY")) return scheme.Name() == only;
  return scheme.IsRepresentative() && scheme.Cost() != PQC::SchemeCost::VeryHigh;
}

}  // namespace

std::vector<PQC::Scheme> schemesWhere(const std::function<bool(const PQC::Scheme&)>& wanted) {
  std::vector<PQC::Scheme> schemes;
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    if (!wanted(scheme)) continue;
    for (const std::string& backend : PQC::AvailableBackends())
      schemes.push_back(scheme.WithBackend(backend));
  }
  return schemes;
}

std::uint32_t stride(const PQC::Scheme& scheme) { return (isSlow(scheme) ? 29 : 1) * stride(); }

Buffer concat(std::initializer_list<PQC::ByteView> parts) {
  Buffer whole;
  for (const PQC::ByteView part : parts) std::ranges::copy(part, std::back_inserter(whole));
  return whole;
}

Buffer countingBytes(std::size_t size) {
  Buffer bytes(size);
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>(i);
  return bytes;
}

Buffer fromHex(std::string_view hex) {
  Buffer bytes;
  const CryptoPP::StringSource pipeline(std::string(hex), true,
                                        new CryptoPP::HexDecoder(new CryptoPP::VectorSink(bytes)));
  return bytes;
}

std::string readFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void SeededRng::GenerateBlock(CryptoPP::byte* output, std::size_t size) {
  std::generate_n(output, size, [this] { return static_cast<std::uint8_t>(engine_()); });
}

Buffer SeededRng::bytes(std::size_t size) {
  Buffer result(size);
  GenerateBlock(result.data(), size);
  return result;
}

void FixedRng::GenerateBlock(CryptoPP::byte* output, std::size_t size) {
  if (size > bytes_.size()) throw std::logic_error("more random bytes were drawn than expected");
  std::copy_n(bytes_.begin(), size, output);
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(size));
}

void FailingRng::GenerateBlock(CryptoPP::byte* output, std::size_t size) {
  SeededRng::GenerateBlock(output, size);
  if (left_ == 0) throw Failure{};
  --left_;
}

Buffer saved(const CryptoPP::CryptoMaterial& key) {
  Buffer encoding;
  CryptoPP::VectorSink sink(encoding);
  key.Save(sink);
  return encoding;
}

Buffer saved(const PQC::PrivateKeyBase& key, const PQC::SaveOptions& options) {
  Buffer encoding;
  CryptoPP::VectorSink sink(encoding);
  key.Save(sink, options);
  return encoding;
}

void load(CryptoPP::CryptoMaterial& key, PQC::ByteView der) {
  CryptoPP::ArraySource source(der.data(), der.size(), true);
  key.Load(source);
}

Buffer der(std::uint8_t tag, std::initializer_list<PQC::ByteView> parts) {
  const Buffer contents = concat(parts);
  Buffer encoding{tag};
  CryptoPP::VectorSink sink(encoding);
  CryptoPP::DERLengthEncode(sink, contents.size());
  return concat({encoding, contents});
}

void onThreads(std::size_t count, const std::function<void(std::uint32_t index)>& body) {
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (std::uint32_t i = 0; i < count; ++i) threads.emplace_back(body, i);
  for (std::thread& thread : threads) thread.join();
}

std::vector<PQC::Scheme> onEveryBackend(std::initializer_list<PQC::SchemeKind> kinds) {
  return schemesWhere([&](const PQC::Scheme& scheme) {
    return std::ranges::count(kinds, scheme.Kind()) != 0 && isChosen(scheme);
  });
}

std::vector<PQC::Scheme> onEveryBackend(std::initializer_list<std::string_view> families) {
  return schemesWhere([&](const PQC::Scheme& scheme) {
    return std::ranges::count(families, scheme.Family()) != 0;
  });
}

std::vector<PQC::Scheme> onOneBackend(std::initializer_list<PQC::SchemeKind> kinds) {
  const std::vector<PQC::Scheme> all = onEveryBackend(kinds);
  const std::size_t backends = PQC::AvailableBackends().size();
  std::vector<PQC::Scheme> chosen;
  for (std::size_t set = 0; set < all.size() / backends; ++set)
    chosen.push_back(all[set * backends + set % backends]);
  return chosen;
}

std::vector<PQC::Scheme> xWingIfBuilt() {
  return schemesWhere([](const PQC::Scheme& scheme) { return scheme.Name() == "X-Wing"; });
}

std::string nameOfParameter(const testing::TestParamInfo<PQC::Scheme>& info) {
  std::string name = info.param.Name() + "_" + info.param.Backend();
  std::ranges::replace(name, '-', '_');
  std::ranges::replace(name, '.', '_');
  std::ranges::replace(name, '+', '_');
  return name;
}

std::vector<PQC::Scheme> withinFilter(std::vector<PQC::Scheme> schemes) {
  const std::string filter = GTEST_FLAG_GET(filter);
  if (filter.find_first_of("*?:-") != std::string::npos) return schemes;
  std::erase_if(schemes, [&](const PQC::Scheme& scheme) {
    return !filter.ends_with('/' + nameOfParameter({scheme, 0}));
  });
  return schemes;
}

Exchange::Exchange(const PQC::Scheme& scheme)
    : pk(scheme.PublicKeyLength()),
      sk(scheme.PrivateKeyLength()),
      ct(scheme.CiphertextLength()),
      ss(scheme.SharedSecretLength()) {}

Exchange::Exchange(const PQC::Scheme& scheme, CryptoPP::RandomNumberGenerator& rng)
    : Exchange(scheme) {
  scheme.KemKeypair(pk, sk, rng);
  scheme.KemEnc(ct, ss, pk, rng);
}

Signed::Signed(const PQC::Scheme& scheme, CryptoPP::RandomNumberGenerator& rng)
    : pk(scheme.PublicKeyLength()),
      sk(scheme.PrivateKeyLength()),
      message(SeededRng(7).bytes(40)),
      signature(scheme.SignatureLength()) {
  scheme.Keypair(pk, sk, rng);
  signature.resize(scheme.Signature(signature, message, sk, rng));
}

Buffer decapsulated(const PQC::Scheme& scheme, PQC::ByteView ciphertext, PQC::ByteView privateKey) {
  Buffer secret(scheme.SharedSecretLength());
  scheme.KemDec(secret, ciphertext, privateKey);
  return secret;
}

}  // namespace pqcpp::test
