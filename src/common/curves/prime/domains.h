// The curves' constants. A Domain is a structure with
//
//   kCurve       its entry in curve.h
//   kP, kN       the prime of the field, and the prime order of the group
//   kB           the curve is y^2 = x^3 + a x + b
//   kGx, kGy     the base point
//   kZ           a z with a z^4 = -3, which is 1 where a is -3
//
// (x, y) -> (x z^2, y z^3) maps the curve onto y^2 = x^3 - 3x + b z^6 (RFC 5639, section 2.2), so
// one set of formulas serves every curve.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "common/curves/curve.h"

namespace pqcpp::ec {

/// From upper-case hexadecimal digits.
template <std::size_t kSize>
consteval ByteArray<kSize> hex(std::string_view digits) {
  ByteArray<kSize> bytes{};
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const char digit = digits[digits.size() - 1 - i];
    const int value = digit <= '9' ? digit - '0' : digit - 'A' + 10;
    bytes[kSize - 1 - i / 2] |= static_cast<std::uint8_t>(value << (4 * (i % 2)));
  }
  return bytes;
}

/// P-256 (SP 800-186, section 3.2.1.3).
struct P256 {
  static constexpr const Curve& kCurve = kP256;
  static constexpr auto kP =
      hex<32>("FFFFFFFF00000001000000000000000000000000FFFFFFFFFFFFFFFFFFFFFFFF");
  static constexpr auto kN =
      hex<32>("FFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551");
  static constexpr auto kB =
      hex<32>("5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B");
  static constexpr auto kGx =
      hex<32>("6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296");
  static constexpr auto kGy =
      hex<32>("4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5");
  static constexpr auto kZ = hex<32>("1");
};

/// P-384 (SP 800-186, section 3.2.1.4).
struct P384 {
  static constexpr const Curve& kCurve = kP384;
  static constexpr auto kP = hex<48>(
      "FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"
      "FFFFFFFFFFFFFFFEFFFFFFFF0000000000000000FFFFFFFF");
  static constexpr auto kN = hex<48>(
      "FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"
      "C7634D81F4372DDF581A0DB248B0A77AECEC196ACCC52973");
  static constexpr auto kB = hex<48>(
      "B3312FA7E23EE7E4988E056BE3F82D19181D9C6EFE814112"
      "0314088F5013875AC656398D8A2ED19D2A85C8EDD3EC2AEF");
  static constexpr auto kGx = hex<48>(
      "AA87CA22BE8B05378EB1C71EF320AD746E1D3B628BA79B98"
      "59F741E082542A385502F25DBF55296C3A545E3872760AB7");
  static constexpr auto kGy = hex<48>(
      "3617DE4A96262C6F5D9E98BF9292DC29F8F41DBD289A147C"
      "E9DA3113B5F0B8C00A60B1CE1D7E819D7A431D7C90EA0E5F");
  static constexpr auto kZ = hex<48>("1");
};

/// P-521 (SP 800-186, section 3.2.1.5).
struct P521 {
  static constexpr const Curve& kCurve = kP521;
  static constexpr auto kP = hex<66>(
      "01FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"
      "FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF");
  static constexpr auto kN = hex<66>(
      "01FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"
      "FA51868783BF2F966B7FCC0148F709A5D03BB5C9B8899C47AEBB6FB71E91386409");
  static constexpr auto kB = hex<66>(
      "0051953EB9618E1C9A1F929A21A0B68540EEA2DA725B99B315F3B8B489918EF109"
      "E156193951EC7E937B1652C0BD3BB1BF073573DF883D2C34F1EF451FD46B503F00");
  static constexpr auto kGx = hex<66>(
      "00C6858E06B70404E9CD9E3ECB662395B4429C648139053FB521F828AF606B4D3D"
      "BAA14B5E77EFE75928FE1DC127A2FFA8DE3348B3C1856A429BF97E7E31C2E5BD66");
  static constexpr auto kGy = hex<66>(
      "011839296A789A3BC0045C8A5FB42C7D1BD998F54449579B446817AFBD17273E66"
      "2C97EE72995EF42640C550B9013FAD0761353C7086A272C24088BE94769FD16650");
  static constexpr auto kZ = hex<66>("1");
};

/// brainpoolP256r1 (RFC 5639, section 3.4).
struct BrainpoolP256r1 {
  static constexpr const Curve& kCurve = kBrainpoolP256r1;
  static constexpr auto kP =
      hex<32>("A9FB57DBA1EEA9BC3E660A909D838D726E3BF623D52620282013481D1F6E5377");
  static constexpr auto kN =
      hex<32>("A9FB57DBA1EEA9BC3E660A909D838D718C397AA3B561A6F7901E0E82974856A7");
  static constexpr auto kB =
      hex<32>("26DC5C6CE94A4B44F330B5D9BBD77CBF958416295CF7E1CE6BCCDC18FF8C07B6");
  static constexpr auto kGx =
      hex<32>("8BD2AEB9CB7E57CB2C4B482FFC81B7AFB9DE27E1E3BD23C23A4453BD9ACE3262");
  static constexpr auto kGy =
      hex<32>("547EF835C3DAC4FD97F8461A14611DC9C27745132DED8E545C1D54C72F046997");
  static constexpr auto kZ =
      hex<32>("3E2D4BD9597B58639AE7AA669CAB9837CF5CF20A2C852D10F655668DFC150EF0");
};

/// brainpoolP384r1 (RFC 5639, section 3.6).
struct BrainpoolP384r1 {
  static constexpr const Curve& kCurve = kBrainpoolP384r1;
  static constexpr auto kP = hex<48>(
      "8CB91E82A3386D280F5D6F7E50E641DF152F7109ED5456B4"
      "12B1DA197FB71123ACD3A729901D1A71874700133107EC53");
  static constexpr auto kN = hex<48>(
      "8CB91E82A3386D280F5D6F7E50E641DF152F7109ED5456B3"
      "1F166E6CAC0425A7CF3AB6AF6B7FC3103B883202E9046565");
  static constexpr auto kB = hex<48>(
      "04A8C7DD22CE28268B39B55416F0447C2FB77DE107DCD2A6"
      "2E880EA53EEB62D57CB4390295DBC9943AB78696FA504C11");
  static constexpr auto kGx = hex<48>(
      "1D1C64F068CF45FFA2A63A81B7C13F6B8847A3E77EF14FE3"
      "DB7FCAFE0CBD10E8E826E03436D646AAEF87B2E247D4AF1E");
  static constexpr auto kGy = hex<48>(
      "8ABE1D7520F9C2A45CB1EB8E95CFD55262B70B29FEEC5864"
      "E19C054FF99129280E4646217791811142820341263C5315");
  static constexpr auto kZ = hex<48>(
      "41DFE8DD399331F7166A66076734A89CD0D2BCDB7D068E44"
      "E1F378F41ECBAE97D2D63DBC87BCCDDCCC5DA39E8589291C");
};

}  // namespace pqcpp::ec
