"""Signatures of HSS, XMSS and XMSS^MT travel between pqcpp and Bouncy Castle, in both directions.

Bouncy Castle 1.87 has the wrong prefix in XMSS with n = 24, so those sets are left out.
"""

from pathlib import Path

from bouncy_castle import bouncy_castle
from harness import CommandTest, main, run

# Our scheme and parameters, then their algorithm and parameters.
SETS = (
    ("HSS", "H5/W8", "LMS", "lms-sha256-n32-h5:sha256-n32-w8"),
    (
        "HSS",
        "H5/W2,H5/W1",
        "LMS",
        "lms-sha256-n32-h5:sha256-n32-w2,lms-sha256-n32-h5:sha256-n32-w1",
    ),
    ("XMSS", "SHA2_10_256", "XMSS", "10:SHA256"),
    ("XMSSMT", "SHA2_20/4_256", "XMSSMT", "20:4:SHA256"),
    ("XMSSMT", "SHA2_20/4_512", "XMSSMT", "20:4:SHA512"),
    ("XMSSMT", "SHAKE_20/4_256", "XMSSMT", "20:4:SHAKE128"),
)


class Stateful(CommandTest):
    def setUp(self):
        super().setUp()
        Path("message").write_text("firmware")

    def test_they_verify_our_signatures(self):
        for name, parameters, theirs, _ in SETS:
            with self.subTest(f"{name} {parameters}"):
                self.succeed("keygen", name, "--parameters", parameters, "-o", "ours", "--force")
                self.succeed("pubkey", "ours", "--der", "-o", "pub", "--force")
                self.succeed("split", "ours", "--count", "30", "-o", "part")
                Path("part").unlink()
                for _ in range(2 if parameters == "H5/W8" else 3):  # To the end of a tree, and on.
                    self.succeed("sign", "-k", "ours", "message", "-o", "signature")
                    bouncy_castle("verify", theirs)

    def test_we_verify_their_signatures(self):
        for name, parameters, theirs, their_parameters in SETS:
            with self.subTest(f"{name} {parameters}"):
                bouncy_castle("keygen", f"{theirs}/{their_parameters}")
                bouncy_castle("sign", theirs)
                self.expect(run("verify", "-k", "pub", "-s", "signature", "message"), 0, name)
                self.expect(run("verify", "-k", "pub", "-s", "signature", "pub"), 1)


if __name__ == "__main__":
    main()
