"""Two ways to build an image, and run it as PID 1, read-only and with no network."""

import os
import re
import shlex
import shutil
import signal
import sys
import tomllib
from pathlib import Path
from uuid import uuid4

from deploy.checks.programs import ROOT, json_of, run


def _build_flags(tag, dockerfile, arguments):
    flags = [f"--tag={tag}", f"--file={dockerfile}"]
    flags += [f"--build-arg={name}={value}" for name, value in arguments.items()]
    return flags


class Docker:
    def __init__(self, work):
        self.base = re.search(r"ARG BASE=(\S+)", (ROOT / "Dockerfile").read_text())[1]
        self.tags = []

    def build(self, dockerfile, context, **arguments):
        tag = f"tenant-seeder-check:{uuid4().hex}"
        run("docker", "build", *_build_flags(tag, dockerfile, arguments), context)
        self.tags.append(tag)
        return tag

    def command(self, image, *arguments, env, mounts, entrypoint=None):
        command = ["docker", "run", "--rm", "--read-only"]
        command += ["--network=none", "--cap-drop=ALL"]
        command += [f"--env={name}={value}" for name, value in env.items()]
        command += [f"--volume={source}:{target}" for source, target in mounts.items()]
        if entrypoint:
            command.append(f"--entrypoint={entrypoint}")
        return [*command, image, *arguments]

    def terminate(self, process):
        process.terminate()  # the client passes it on

    def close(self):
        if self.tags:
            run("docker", "image", "rm", *reversed(self.tags))


class Buildah:
    """Builds and runs images without a daemon or an image registry."""

    def __init__(self, work):
        self.work = work
        self.buildah = [
            "buildah",
            "--storage-driver=vfs",
            f"--root={work}/images",
            f"--runroot={work}/run",
        ]
        self.roots = {}
        _make_debian(work / "base")
        self.base = self.build(work / "base/Dockerfile", work / "base")

    def build(self, dockerfile, context, **arguments):
        tag = f"localhost/{uuid4().hex}"
        flags = ["--isolation=chroot", "--pull-never"]
        flags += _build_flags(tag, dockerfile, arguments)
        run(*self.buildah, "build", *flags, context)
        return tag

    def command(self, image, *arguments, env, mounts, entrypoint=None):
        # `buildah run` has no read-only root and ignores ENTRYPOINT, so this does the
        # part of a container runtime.
        inspected = json_of(*self.buildah, "inspect", "--type=image", image)
        config = inspected["OCIv1"]["config"]
        root = self._root(image)

        start = ["exec", "env", "-i"]
        start += config["Env"]
        start += [f"{name}={value}" for name, value in env.items()]
        user = config.get("User", "0:0")
        start += [shutil.which("chroot"), f"--userspec={user}", root]
        start += [entrypoint] if entrypoint else config["Entrypoint"]
        start += arguments or config["Cmd"]

        steps = [*_mount_steps(root, mounts), start]
        script = "\n".join(map(shlex.join, steps))
        unshare = ["unshare", "--mount", "--net", "--pid", "--kill-child"]
        return [*unshare, "sh", "-ec", script]

    def terminate(self, process):
        child = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
        os.kill(int(child), signal.SIGTERM)

    def close(self):
        shutil.rmtree(self.work)

    def _root(self, image):
        if image not in self.roots:
            container = run(*self.buildah, "from", "--pull-never", image).stdout.strip()
            self.roots[image] = run(*self.buildah, "mount", container).stdout.strip()
        return self.roots[image]


def _make_debian(root):
    """Install Debian and Python in `root`, with no bytecode, like Python's own image.

    Its pip installs from /wheels.
    """
    run("debootstrap", "--variant=minbase", "--include=python3-venv", "bookworm", root)
    for pattern in ("var/cache/apt", "usr/share/doc", "usr/**/__pycache__"):
        for unwanted in list(root.glob(pattern)):
            shutil.rmtree(unwanted)

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    download = [sys.executable, "-m", "pip", "download", f"--dest={root}/wheels"]
    download += ["--python-version=3.11", "--only-binary=:all:"]
    download += [f"--constraint={ROOT}/constraints.txt", "hatchling"]
    run(*download, *project["dependencies"])

    pip_settings = "[global]\nno-index = true\nfind-links = /wheels\n"
    (root / "etc/pip.conf").write_text(pip_settings)
    dockerfile = "FROM scratch\nCOPY . /\nENV PATH=/usr/local/bin:/usr/bin\n"
    (root / "Dockerfile").write_text(dockerfile)


def _mount_steps(root, mounts):
    steps = [
        ["mount", "--bind", "-o", "ro", root, root],
        ["mount", "-t", "proc", "proc", f"{root}/proc"],
    ]
    for source, target in mounts.items():
        mount_point = Path(root + target)
        if not mount_point.exists():
            mount_point.parent.mkdir(parents=True, exist_ok=True)
            mount_point.touch()
        steps.append(["mount", "--bind", str(source), str(mount_point)])
    return steps
