"""Small real git repositories for tests."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path


def write_files(root, files):
    """Write {relative name: text or bytes} below root, making folders as needed."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def code(word, lines=10):
    """C++ lines that share nothing with those made from another word."""
    return "".join(f"int {word}_value_{number} = {word}_function({number});\n" for number in range(lines))


@dataclass
class Repository:
    root: Path

    @classmethod
    def create(cls, root, *options):
        root.mkdir(parents=True, exist_ok=True)
        repository = cls(root)
        repository.git("init", "--initial-branch=main", *options)
        return repository

    def git(self, *arguments, author="author-a", email=None):
        return self._run(arguments, author, email, check=True).stdout.strip()

    def try_commit(self, *options, author="author-a"):
        """Commit what is staged, unless a hook objects. Gives whether it did, and what the hooks said."""
        result = self._run(
            ("commit", "--quiet", "--message=Change", *options), author, stderr=subprocess.STDOUT
        )
        return result.returncode == 0, result.stdout

    def stage(self, files):
        write_files(self.root, files)
        self.git("add", "--", *files)

    def _run(self, arguments, author, email=None, **options):
        """Run git without the developer's own settings."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            environment[f"GIT_{role}_NAME"] = author
            environment[f"GIT_{role}_EMAIL"] = f"{author}@example.org" if email is None else email
        command = ["git", "-C", self.root, *arguments]
        return subprocess.run(command, env=environment, encoding="utf-8", stdout=subprocess.PIPE, **options)

    def commit(self, author, files=None, email=None, date="now"):
        """Write the files, commit the whole work tree as this author, and give the commit's id."""
        write_files(self.root, files or {})
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Change", f"--date={date}", author=author, email=email)
        return self.git("rev-parse", "HEAD")

    def clone(self, root, *options):
        self.git("clone", "--quiet", *options, self.root.as_uri(), root)
        return Repository(root)
