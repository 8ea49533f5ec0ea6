"""What the command says of itself and of its schemes: list, speed, help, manual and completion."""

import json
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import CommandTest, main, posix_only, run


class Lists(CommandTest):
    def listed(self, *filters):
        return json.loads(self.succeed("list", "--json", *filters))

    def test_each_filter_keeps_exactly_its_schemes(self):
        everything = self.listed()
        for field in ("kind", "status", "family"):
            for value in {each[field] for each in everything}:
                expected = [each for each in everything if each[field] == value]
                self.assertEqual(self.listed(f"--{field}", value.lower()), expected)

    def test_filters_combine(self):
        families = ("--family", "ml_kem", "--family", "Kyber", "--family", "ML-DSA")
        table = self.succeed("list", *families, "--kind", "KEM", "--status", "standard")
        self.assertEqual(
            re.findall(r"(\S+) +KEM", table), [f"ML-KEM-{n}" for n in (512, 768, 1024)]
        )
        nothing = ("--family", "ML-KEM", "--kind", "signature")
        self.assertEqual(self.listed(*nothing), [])
        self.expect(run("list", *nothing), 0, "No scheme")
        self.expect(run("list", "--family", "lattice"), 2, "the families are ML-KEM")


class Speed(CommandTest):
    def test_json_has_each_operation_with_the_sizes_and_back_end(self):
        arguments = ("speed", "ML-DSA-44", "ml-kem", "--json", "--milliseconds", "1")
        rows = json.loads(self.succeed(*arguments, backend="portable"))
        names = ["ML-KEM-512", "ML-KEM-768", "ML-KEM-1024", "ML-DSA-44"]
        self.assertEqual([row["name"] for row in rows], names)
        self.assertEqual((rows[1]["ciphertext_bytes"], rows[3]["signature_bytes"]), (1088, 2420))
        self.assertEqual(list(rows[0]["operations"]), ["keygen", "encap", "decap"])
        self.assertEqual(list(rows[3]["operations"]), ["keygen", "sign", "verify"])
        for row in rows:
            self.assertEqual(row["backend"], "portable")
            for timing in row["operations"].values():
                self.assertGreater(timing["microseconds"] * timing["runs"], 990)

    def test_the_table_has_the_standards_by_default(self):
        table = self.succeed("speed", "--milliseconds", "1")
        self.assertRegex(table, r"ML-KEM-768( +[\d.]+){3} +1184 +2400 +1088\n")
        self.assertRegex(table, r"Signature +keygen +sign +verify.*\nML-DSA-44")
        self.assertNotIn("Kyber", table)
        self.expect(run("speed", "ML-KEM-768", "ML-KEM-769"), 2, "nearest")


GROUPS = {
    "cert": ("cert request", "cert issue", "cert verify"),
    "cms": ("cms sign", "cms verify", "cms encrypt", "cms decrypt"),
    "kat": ("kat verify", "kat generate"),
    "pqcpp": (),
}


class Help(CommandTest):
    def options_by_command(self):
        commands = {}
        for word in re.findall(r"^  (\w+) ", self.succeed("help").split("Subcommands:")[1], re.M):
            for name in GROUPS.get(word, [word]):
                text = self.succeed(*name.split(), "--help")
                self.assertEqual(self.succeed("help", *name.split()), text)
                commands[name] = set(re.findall(r"^  (?:-\w, ?)? *(--[\w-]+)", text, re.M))
        self.assertIn("--digest", commands["sign"])
        return commands

    def test_help_takes_a_subcommand(self):
        self.assertEqual(self.succeed("help"), self.succeed("--help"))
        self.expect(run("help", "sing"), 2, "no subcommand named sing")

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_the_man_page_is_sound_and_has_every_option(self):
        result = subprocess.run(
            ["groff", "-man", "-Tascii", "-ww", "-P-cbou"],
            input=self.succeed("manual"),
            capture_output=True,
            text=True,
            check=True,
        )
        self.assertEqual(result.stderr, "")
        sections = dict(re.findall(r"^   pqcpp (.*)\n((?:(?: {4}.*)?\n)+)", result.stdout, re.M))
        for name, options in self.options_by_command().items():
            self.assertLessEqual(options - {"--help"}, set(sections[name].split()), name)

    def completed(self, line):
        script = 'source ./script; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _pqcpp; '
        command = ["bash", "-c", script + 'echo "${COMPREPLY[@]}"', "bash", *line.split(" ")]
        return set(subprocess.check_output(command, text=True).split())

    @posix_only
    @unittest.skipUnless(shutil.which("bash"), "needs bash")
    def test_bash_completes_commands_options_and_values(self):
        Path("script").write_text(self.succeed("completion", "bash"))
        for name, options in self.options_by_command().items():
            self.assertEqual(self.completed(f"pqcpp {name} --"), options)
        for line, words in (
            ("pqcpp de", "decap decrypt"),
            ("pqcpp kat ", "verify generate"),
            ("pqcpp help sp", "speed split"),
            ("pqcpp keygen ML-DSA-6", "ML-DSA-65"),
            ("pqcpp keygen ag", "age"),
            ("pqcpp convert --form ", "seed expanded both"),
            ("pqcpp convert --form = s", "seed"),
            ("pqcpp sign -k s", "script"),
            ("pqcpp sign --context ", ""),
            ("pqcpp list --family ML-K", "ML-KEM"),
        ):
            self.assertEqual(self.completed(line), set(words.split()), line)

    @posix_only
    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh_is_given_every_option(self):
        Path("script").write_text(self.succeed("completion", "zsh"))
        script = "compdef() {}; _arguments() { print -rl -- $@ }; source ./script; "
        for name, options in self.options_by_command().items():
            call = f"words=(pqcpp {name} -); CURRENT=$#words; _pqcpp"
            given = subprocess.check_output(["zsh", "-fc", script + call], text=True)
            self.assertEqual(
                set(re.findall(r"^\S*?(?:\(.*?\))?(--[\w-]+)=?\[", given, re.M)), options
            )


if __name__ == "__main__":
    main()
