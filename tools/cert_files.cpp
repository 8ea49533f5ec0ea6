#include "tools/cert_files.h"

#include <stdexcept>

#include "tools/describe.h"
#include "tools/input.h"
#include "tools/key_files.h"
#include "tools/quoting.h"

namespace pqcpp::tools {
namespace {

template <class Load>
auto loadedWith(const Load& load, const std::string& path) {
  Input input(path);
  const auto contents = input.readAtMost(std::size_t{16} << 20);
  if (!contents) throw std::runtime_error(input.name() + ": the input is over the limit of 16 MiB");
  try {
    return load(*contents);
  } catch (const CryptoPP::Exception& error) {
    throw std::runtime_error(input.name() + ": " + error.what());
  }
}

}  // namespace

std::vector<PKIX::Certificate> readCertificates(const std::string& path) {
  return loadedWith(PKIX::LoadCertificates, path);
}

std::vector<PKIX::Certificate> readChain(const std::string& path) {
  const auto lowerEndFirst = [](CryptoPP::PQC::ByteView file) {
    const PKIX::Certificate end = PKIX::LoadCertificate(file);
    std::vector<PKIX::Certificate> chain = PKIX::LoadCertificates(file);
    std::erase(chain, end);
    chain.insert(chain.begin(), end);
    return chain;
  };
  return loadedWith(lowerEndFirst, path);
}

PKIX::Request readRequest(const std::string& path) { return loadedWith(PKIX::LoadRequest, path); }

Trust readTrust(const TrustSource& source) {
  Trust trust;
  if (source.time)
    trust.options = trust.options.At(readDiscreetly("--at", *source.time, PKIX::ParseTime));
  if (source.purpose)
    trust.options =
        trust.options.Purpose(readDiscreetly("--purpose", *source.purpose, PKIX::FindPurpose));
  for (const std::string& path : source.anchors) {
    for (const PKIX::Certificate& anchor : readCertificates(path)) trust.anchors.push_back(anchor);
  }
  for (const std::string& path : source.untrusted)
    trust.options = trust.options.Untrusted(readCertificates(path));
  for (const std::string& path : source.crls)
    trust.options = trust.options.CRLs(loadedWith(PKIX::LoadCRLs, path));
  return trust;
}

OpenSigner::OpenSigner(const KeySource& source, const char* ifKem) {
  const KeyFile file = readKeyFile(source);
  if (file.kind == FileKind::kStatefulKey) {
    stateful_.emplace(source, file);
    return;
  }
  const LoadedKey loaded = loadKey(source, file, CryptoPP::PQC::SchemeKind::Signature);
  if (ifKem != nullptr && isKem(loaded.base().GetScheme()))
    throw std::runtime_error(file.name + ": " + ifKem);
  plain_.emplace(loaded.signingKey());
}

PKIX::AnySigner OpenSigner::get() {
  return stateful_ ? PKIX::AnySigner(stateful_->signer()) : PKIX::AnySigner(plain_.value());
}

void OpenSigner::warnIfMovedForward() {
  if (stateful_) stateful_->warnIfMovedForward();
}

}  // namespace pqcpp::tools
