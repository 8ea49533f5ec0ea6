/// \file
/// \brief The hash-based signatures with state: HSS (RFC 8554 and RFC 9858), and XMSS and XMSS^MT
///  (RFC 8391 and SP 800-208).
#pragma once

#include <cstddef>

#include "pqcpp/signature.h"
#include "pqcpp/stateful_signer.h"

namespace CryptoPP::PQC {
namespace detail {

PQCPP_API const pqcpp::Table& HssSets();
PQCPP_API const pqcpp::Table& XmssSets();

struct HSSInfo {
  static constexpr std::size_t MAX_PUBLICKEYBYTES = 60;
  static constexpr std::size_t MAX_SIGNATUREBYTES = 74988;
  static constexpr const char* StaticAlgorithmName() { return "HSS"; }
  static const pqcpp::Table& StaticTable() { return HssSets(); }
};

template <bool MULTI_TREE>
struct XMSSInfo {
  static constexpr std::size_t MAX_PUBLICKEYBYTES = 132;
  static constexpr std::size_t MAX_SIGNATUREBYTES = MULTI_TREE ? 104520 : 9732;
  static constexpr const char* StaticAlgorithmName() { return MULTI_TREE ? "XMSSMT" : "XMSS"; }
  static const pqcpp::Table& StaticTable() { return XmssSets(); }
};

}  // namespace detail

/// \brief The types of a scheme with state. A public key carries its own parameters, so the lengths
///  of keys and signatures vary.
template <class INFO>
struct TypedStatefulScheme : INFO {
  /// \brief A public key of this scheme alone.
  using PublicKey = TypedPublicKey<INFO, SchemeKind::Signature>;
  using Signer = BasicStatefulSigner<PublicKey>;  ///< A PK_Signer whose key is in a store.
  using Verifier = BasicVerifier<PublicKey>;      ///< A PK_Verifier.

  /// \brief This scheme as a run-time value.
  static Scheme GetScheme() { return detail::SchemeOf<INFO>(); }

  /// \brief As Scheme::Verify().
  [[nodiscard]] static bool Verify(ByteView signature, ByteView message, ByteView publicKey) {
    return GetScheme().Verify(signature, message, publicKey);
  }
};

/// \brief LMS trees in 1 to 8 levels.
struct HSS : TypedStatefulScheme<detail::HSSInfo> {};
/// \brief One tree.
struct XMSS : TypedStatefulScheme<detail::XMSSInfo<false>> {};
/// \brief XMSS trees in 2 to 12 layers.
struct XMSSMT : TypedStatefulScheme<detail::XMSSInfo<true>> {};

}  // namespace CryptoPP::PQC
