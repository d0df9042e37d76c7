import re
import subprocess

from support import Case


class Manual(Case):
    def offers(self, *words):
        script = self.succeeds("completions", "bash") + (
            'COMP_WORDS=(petri "$@"); COMP_CWORD=$#; _petri; echo "${COMPREPLY[@]}"')
        return subprocess.check_output(["bash", "-c", script, "-", *words], text=True,
                                       cwd=self.folder).split()

    def test_bash_completes_commands_options_and_values(self):
        (self.folder / "acorns.rle").touch()
        self.assertEqual(self.offers("r"), ["run", "render"])
        self.assertEqual(self.offers("render", "--sp"), ["--spin"])
        self.assertEqual(self.offers("run", "--edges", ""), ["wrap", "dead"])
        self.assertEqual(self.offers("run", "--json", "aco"), ["acorn", "acorns.rle"])
        self.assertEqual(self.offers("run", "-g", ""), [])

    def test_every_rule_that_is_offered_runs(self):
        rules = self.offers("run", "-r", "")
        self.assertIn("highlife", rules)
        for rule in rules:
            self.succeeds("run", "-r", rule, "--fill", 0)

    def test_the_man_page_has_every_option_in_the_help(self):
        page = self.succeeds("manual").replace("\\-", "-")
        for command in self.offers("")[:-2]:
            section = page.split(f".SS {command}\n")[1].split("\n.S")[0]
            for flag in set(re.findall(r"--[a-z-]+", self.succeeds(command, "-h"))) - {"--help"}:
                self.assertIn(flag, section)
