// OpenSSL 3 or later: the classical schemes, and from 3.5 on ML-KEM, ML-DSA and SLH-DSA. It imports
// and checks a key slowly, so it is timed with key objects. SLH-DSA's keys need no checks, and are
// timed from bytes.
#include <cstdint>
#include <memory>
#include <sstream>

#include "bench/peers/peers.h"
#include "bench/subjects.h"

namespace pqcpp::bench {
namespace {

using Handle = std::shared_ptr<void>;
using Out = std::uint8_t*;
using In = const std::uint8_t*;
using Size = std::size_t;
using Name = const char*;

/// OSSL_PARAM. A list ends with one that has no name.
struct Parameter {
  Name name = nullptr;
  unsigned type = 5;  // An octet string.
  void* data = nullptr;
  Size size = 0;
  Size returnedSize = 0;
};

/// The functions used, with void for OpenSSL's own types. So no header of it is needed.
struct Evp {
  SharedLibrary library;

  using Import = void*(void*, Name, Name, In, Size);
  using Export = int(void*, Out, Size*);
  using StartDigest = int(void*, void*, Name, void*, Name, void*, void*);
  using Start = int(void*, void*);

  template <class Function>
  [[nodiscard]] Function* get(const std::string& name) const {
    return library.get<Function>("EVP_" + name);
  }

  void* (*generate)(void*, Name, Name, ...) = get<void*(void*, Name, Name, ...)>("PKEY_Q_keygen");
  Import* importPublic = get<Import>("PKEY_new_raw_public_key_ex");
  Import* importPrivate = get<Import>("PKEY_new_raw_private_key_ex");
  Export* exportPublic = get<Export>("PKEY_get_raw_public_key");
  Export* exportPrivate = get<Export>("PKEY_get_raw_private_key");
  void (*freeKey)(void*) = get<void(void*)>("PKEY_free");
  void* (*newContext)(void*, void*,
                      Name) = get<void*(void*, void*, Name)>("PKEY_CTX_new_from_pkey");
  void* (*contextFor)(void*, Name, Name) = get<void*(void*, Name, Name)>("PKEY_CTX_new_from_name");
  void (*freeContext)(void*) = get<void(void*)>("PKEY_CTX_free");
  Start* startEncapsulating = get<Start>("PKEY_encapsulate_init");
  Start* startDecapsulating = get<Start>("PKEY_decapsulate_init");
  int (*encapsulate)(void*, Out, Size*, Out,
                     Size*) = get<int(void*, Out, Size*, Out, Size*)>("PKEY_encapsulate");
  int (*decapsulate)(void*, Out, Size*, In,
                     Size) = get<int(void*, Out, Size*, In, Size)>("PKEY_decapsulate");
  int (*startDeriving)(void*) = get<int(void*)>("PKEY_derive_init");
  Start* setPeer = get<Start>("PKEY_derive_set_peer");
  Export* derive = get<Export>("PKEY_derive");
  void* (*newDigest)() = get<void*()>("MD_CTX_new");
  void (*freeDigest)(void*) = get<void(void*)>("MD_CTX_free");
  StartDigest* startSigning = get<StartDigest>("DigestSignInit_ex");
  StartDigest* startVerifying = get<StartDigest>("DigestVerifyInit_ex");
  int (*sign)(void*, Out, Size*, In, Size) = get<int(void*, Out, Size*, In, Size)>("DigestSign");
  int (*verify)(void*, In, Size, In, Size) = get<int(void*, In, Size, In, Size)>("DigestVerify");

  [[nodiscard]] Handle key(void* made) const {
    if (made == nullptr) throw std::runtime_error("OpenSSL did not make or take the key");
    return {made, freeKey};
  }

  [[nodiscard]] Handle newKey(const std::string& scheme) const {
    if (scheme == kRsa) return key(generate(nullptr, nullptr, "RSA", Size{3072}));
    if (scheme == kEcdsa || scheme == kEcdh) return key(generate(nullptr, nullptr, "EC", "P-256"));
    if (scheme == kEcdsaP384 || scheme == kEcdhP384)
      return key(generate(nullptr, nullptr, "EC", "P-384"));
    return key(generate(nullptr, nullptr, scheme.c_str()));
  }

  [[nodiscard]] Handle key(Import* import, const std::string& scheme, const Buffer& bytes) const {
    return key(import(nullptr, scheme.c_str(), nullptr, bytes.data(), bytes.size()));
  }

  [[nodiscard]] Handle context(const Handle& key) const {
    return {newContext(nullptr, key.get(), nullptr), freeContext};
  }

  static void write(Export* function, const Handle& source, Buffer& out) {
    Size size = out.size();
    function(source.get(), out.data(), &size);
  }
};

/// With `coinBytes` of the case's random bytes, or else its own.
void sign(const Evp& evp, const Handle& key, Name digest, Case& c, Size coinBytes) {
  auto coins = coinsFor<32>(c);
  std::array<Parameter, 2> parameters{
      {{.name = "test-entropy", .data = coins.data(), .size = coinBytes}}};
  const Handle context(evp.newDigest(), evp.freeDigest);
  evp.startSigning(context.get(), nullptr, digest, nullptr, nullptr, key.get(),
                   coinBytes == 0 ? nullptr : parameters.data());
  c.outputLength = c.output.size();
  evp.sign(context.get(), c.output.data(), &c.outputLength, c.message.data(), c.message.size());
}

void verify(const Evp& evp, const Handle& key, Name digest, Case& c) {
  const Handle context(evp.newDigest(), evp.freeDigest);
  evp.startVerifying(context.get(), nullptr, digest, nullptr, nullptr, key.get(), nullptr);
  c.accepted = evp.verify(context.get(), c.output.data(), c.outputLength, c.message.data(),
                          c.message.size()) == 1;
}

void addSigning(Operations& operations, const Evp& evp, const Handle& key, Name digest,
                Size coinBytes) {
  operations.send = [=](Case& c) { sign(evp, key, digest, c, coinBytes); };
  operations.receive = [=](Case& c) { verify(evp, key, digest, c); };
}

void addSigningFromBytes(Operations& operations, const Evp& evp, const std::string& scheme) {
  operations.send = [=](Case& c) {
    sign(evp, evp.key(evp.importPrivate, scheme, c.privateKey), nullptr, c, 0);
  };
  operations.receive = [=](Case& c) {
    verify(evp, evp.key(evp.importPublic, scheme, c.publicKey), nullptr, c);
  };
}

void addKem(Operations& operations, const Evp& evp, const Handle& key) {
  const Handle sender = evp.context(key);
  const Handle receiver = evp.context(key);
  evp.startEncapsulating(sender.get(), nullptr);
  evp.startDecapsulating(receiver.get(), nullptr);
  operations.send = [=](Case& c) {
    Size outputBytes = c.output.size();
    Size secretBytes = c.secret.size();
    evp.encapsulate(sender.get(), c.output.data(), &outputBytes, c.secret.data(), &secretBytes);
  };
  operations.receive = [=](Case& c) {
    Size bytes = c.secret.size();
    evp.decapsulate(receiver.get(), c.secret.data(), &bytes, c.output.data(), c.output.size());
  };
}

/// As a KEM, whose ciphertext is an ephemeral public key.
void addX25519(Operations& operations, const Evp& evp, const Handle& key) {
  const auto agree = [=](Case& c, const Handle& own, const Handle& other) {
    const Handle context = evp.context(own);
    evp.startDeriving(context.get());
    evp.setPeer(context.get(), other.get());
    Evp::write(evp.derive, context, c.secret);
  };
  operations.send = [=](Case& c) {
    const Handle ephemeral = evp.newKey(kX25519);
    Evp::write(evp.exportPublic, ephemeral, c.output);
    agree(c, ephemeral, key);
  };
  operations.receive = [=](Case& c) {
    agree(c, key, evp.key(evp.importPublic, kX25519, c.output));
  };
}

/// The same, without the costs that a program can avoid: keys come from one context, and a peer's
/// point is checked to be on the curve, but not multiplied by the order.
void addEcdh(Operations& operations, const Evp& evp, const Handle& key) {
  auto* const generate = evp.get<int(void*, void**)>("PKEY_generate");
  auto* const getBytes = evp.get<int(void*, Name, Out, Size, Size*)>("PKEY_get_octet_string_param");
  auto* const setPoint = evp.get<int(void*, In, Size)>("PKEY_set1_encoded_public_key");
  auto* const setPeer = evp.get<int(void*, void*, int)>("PKEY_derive_set_peer_ex");
  const Handle generator = evp.context(key);
  evp.get<int(void*)>("PKEY_keygen_init")(generator.get());

  const auto newKey = [=](Buffer& point) {
    void* made = nullptr;
    generate(generator.get(), &made);
    getBytes(made, "encoded-pub-key", point.data(), point.size(), nullptr);
    return evp.key(made);
  };
  const auto agree = [=](Case& c, const Handle& own, const Handle& other) {
    const Handle context = evp.context(own);
    evp.startDeriving(context.get());
    setPeer(context.get(), other.get(), 0);
    Evp::write(evp.derive, context, c.secret);
  };
  const Handle sender = evp.key(evp.get<void*(void*)>("PKEY_dup")(key.get()));
  operations.generate = [=](Case& c) { newKey(c.publicKey); };
  operations.send = [=](Case& c) { agree(c, newKey(c.output), key); };
  operations.receive = [=](Case& c) {
    setPoint(sender.get(), c.output.data(), c.output.size());
    agree(c, key, sender);
  };
}

Name digestFor(const std::string& scheme) {
  if (scheme == kEcdsaP384) return "SHA384";
  return scheme == kRsa || scheme == kEcdsa ? "SHA256" : nullptr;
}

bool isTimedFromBytes(const Subject& subject) { return subject.family == "SLH-DSA"; }

Operations prepare(const Evp& evp, const Subject& subject, const Case& keys) {
  const std::string name = subject.name;
  const bool isClassical = subject.level == 0;
  Operations operations;
  if (name != kRsa) {
    operations.generate = [=](Case& c) {
      const Handle key = evp.newKey(name);
      if (isClassical) return;
      Evp::write(evp.exportPublic, key, c.publicKey);
      Evp::write(evp.exportPrivate, key, c.privateKey);
    };
  }
  if (isTimedFromBytes(subject)) {
    addSigningFromBytes(operations, evp, name);
    return operations;
  }
  const Handle key =
      isClassical ? evp.newKey(name) : evp.key(evp.importPrivate, name, keys.privateKey);
  if (name == kEcdh || name == kEcdhP384) {
    addEcdh(operations, evp, key);
  } else if (subject.isKem()) {
    (isClassical ? addX25519 : addKem)(operations, evp, key);
  } else {
    // ML-DSA rejects as often as pqcpp only if it has the same random bytes.
    addSigning(operations, evp, key, digestFor(name), isClassical ? 0 : 32);
  }
  return operations;
}

/// Those that choose the optimisation and the instructions. The rest are mostly the builder's
/// paths.
std::string speedFlags(const std::string& command) {
  std::istringstream words(command);
  std::string flags;
  for (std::string word; words >> word;) {
    if (word.starts_with("-O") || word.starts_with("-m"))
      flags += (flags.empty() ? "" : " ") + word;
  }
  return flags;
}

}  // namespace

bool addOpenssl(std::vector<Contender>& all, const SharedLibrary& library) {
  if (!library.has("EVP_PKEY_Q_keygen")) return false;
  constexpr int kVersionString = 6;
  constexpr int kCompilerFlags = 1;
  const auto describe = library.get<Name(int)>("OpenSSL_version");
  recordFact("version", "openssl", describe(kVersionString));
  recordFact("flags", "openssl", speedFlags(describe(kCompilerFlags)));
  const Evp evp{library};
  for (const Subject& subject : subjects()) {
    const bool isStandard = subject.family.starts_with("ML-") || subject.family == "SLH-DSA";
    const bool hasIt = isStandard && Handle(evp.contextFor(nullptr, subject.name.c_str(), nullptr),
                                            evp.freeContext);
    if (!hasIt && subject.level != 0) continue;
    all.push_back({subject.name, isTimedFromBytes(subject) ? "openssl" : "openssl-object",
                   [=](const Case& keys) { return prepare(evp, subject, keys); },
                   hasIt ? Agreement::kOwnRandom : Agreement::kOtherScheme});
    if (subject.name == kRsa) std::erase(all.back().steps, Step::kGenerate);
  }
  return true;
}

}  // namespace pqcpp::bench
