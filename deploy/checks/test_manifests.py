"""The chart and the init container, as a real API server reads them."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
from base64 import b64decode

import pytest
import yaml
from psycopg.pq import PGconn

from deploy.checks.programs import DEPLOY, PACKAGE, ROOT, checksum, json_of, run

REQUIRED = {
    "image": "registry.example/app-package:1.0.0",
    "database": {"secret": "app-database"},
}
MIGRATIONS = {"image": "registry.example/app:1.0.0", "command": ["./migrate"]}
PROXY = {"name": "proxy", "image": "registry.example/proxy:2", "args": ["--port=5432"]}
ON_LINUX = {"key": "kubernetes.io/os", "operator": "In", "values": ["linux"]}
EVERY_VALUE = {
    "imagePullPolicy": "Always",
    "sidecars": [PROXY],
    "serviceAccount": {"name": "app", "automount": True},
    "podSecurityContext": {"fsGroup": 2000},
    "securityContext": {"runAsUser": 1001},
    "priorityClassName": "deployments",
    "affinity": {
        "nodeAffinity": {
            "preferredDuringSchedulingIgnoredDuringExecution": [
                {"weight": 1, "preference": {"matchExpressions": [ON_LINUX]}}
            ]
        }
    },
    "imagePullSecrets": [{"name": "registry"}],
    "packageFiles": {"brand.yaml": ""},
    "packageExecutables": ["brand.yaml"],
    "migrations": MIGRATIONS
    | {
        "env": [{"name": "A", "value": "1"}],
        "securityContext": {"readOnlyRootFilesystem": False},
    },
    "args": ["--skills-only"],
    "env": [{"name": "REFUND_LIMIT", "value": "50"}],
    "envFrom": [{"secretRef": {"name": "endpoints"}}],
    "hookWeight": 0,
    "syncWave": 3,
    "backoffLimit": 0,
    "activeDeadlineSeconds": 1_000_000,
    "resources": {"limits": {"memory": "1Gi"}},
    "volumes": [{"name": "ca", "secret": {"secretName": "database-ca"}}],
    "volumeMounts": [{"name": "ca", "mountPath": "/ca"}],
    "podLabels": {"app-postgresql-client": "true"},
    "podAnnotations": {"sidecar.istio.io/inject": "false"},
    "nodeSelector": {"kubernetes.io/os": "linux"},
    "tolerations": [{"operator": "Exists"}],
}
DRY_RUN = (
    "kubectl",
    "apply",
    "--dry-run=server",
    "--warnings-as-errors",
    "--output=json",
    "-f",
    "-",
)

pytestmark = pytest.mark.usefixtures("cluster")


def template(values, *options, release="app", **settings):
    command = ["helm", "template", release, DEPLOY / "chart", "-f", "-", *options]
    return run(*command, input=json.dumps(REQUIRED | values), **settings)


def admitted(manifests):
    """Return the objects as the API server would store them, by kind and name."""
    answer = json_of(*DRY_RUN, input=manifests)
    return {
        f"{item['kind']}/{item['metadata']['name']}": item
        for item in answer.get("items", [answer])
    }


def pod_of(workload):
    return workload["spec"]["template"]["spec"]


def names(containers):
    return [container["name"] for container in containers]


def test_a_package_in_the_image_needs_no_volume_whatever_the_release_is_called():
    longest = "1" * 53
    job = admitted(template({}, release=longest).stdout)[f"Job/{longest}-seeder"]
    assert "volumes" not in pod_of(job)


@pytest.mark.parametrize(
    "change", [{"image": "other"}, {"packageFiles": {"brand.yaml": ""}}]
)
def test_a_new_package_changes_an_object_that_argo_cd_compares(change):
    assert template(change, "--no-hooks").stdout != template({}, "--no-hooks").stdout


def job_pod(values):
    return pod_of(admitted(template(values).stdout)["Job/app-seeder"])


def containers_of(pod):
    """Return the pod's containers by name, in the order in which they start."""
    containers = pod.get("initContainers", []) + pod["containers"]
    return {container["name"]: container for container in containers}


def variables_of(container):
    return {each["name"]: each.get("value") for each in container["env"]}


def test_the_job_migrates_first_with_the_same_database():
    containers = containers_of(job_pod({"migrations": MIGRATIONS}))
    assert list(containers) == ["migrate", "seeder"]
    (database,) = containers["migrate"]["env"]
    assert database["name"] == "DATABASE_URL"
    assert database in containers["seeder"]["env"]


def test_by_default_the_pod_has_no_token_and_a_read_only_root():
    pod = job_pod({})
    assert pod["automountServiceAccountToken"] is False
    assert pod["containers"][0]["securityContext"]["readOnlyRootFilesystem"]


def test_scheduling_and_account_values_reach_the_pod():
    pod = job_pod(EVERY_VALUE)
    for key in ("affinity", "priorityClassName", "nodeSelector", "tolerations"):
        assert pod[key] == EVERY_VALUE[key]
    assert pod["serviceAccountName"] == "app"
    assert pod["automountServiceAccountToken"] is True
    assert pod["securityContext"]["fsGroup"] == 2000


def test_every_container_gets_the_security_context_unless_it_overrides_it():
    containers = containers_of(job_pod(EVERY_VALUE))
    for name, container in containers.items():
        context = container["securityContext"]
        assert container["imagePullPolicy"] == "Always"
        assert context["runAsUser"] == 1001
        assert context["readOnlyRootFilesystem"] is (name != "migrate")


def test_a_sidecar_is_native_and_starts_before_the_migrations():
    containers = containers_of(job_pod({"sidecars": [PROXY], "migrations": MIGRATIONS}))
    policies = [(name, each.get("restartPolicy")) for name, each in containers.items()]
    assert policies == [("proxy", "Always"), ("migrate", None), ("seeder", None)]


def test_a_sidecar_is_refused_where_it_would_keep_the_job_from_finishing():
    refused = template({"sidecars": [PROXY]}, "--kube-version=1.28.9", exits=1)
    assert "1.29" in refused.stderr


def test_a_created_service_account_is_a_hook_before_the_job():
    role = {"iam.gke.io/gcp-service-account": "seeder@project.example"}
    values = {"serviceAccount": {"create": True, "annotations": role}}
    objects = admitted(template(values).stdout)
    job = objects["Job/app-seeder"]
    account = objects[f"ServiceAccount/{pod_of(job)['serviceAccountName']}"]
    annotations = account["metadata"]["annotations"]
    assert role.items() <= annotations.items()
    for order in ("helm.sh/hook-weight", "argocd.argoproj.io/sync-wave"):
        assert int(annotations[order]) < int(job["metadata"]["annotations"][order])


def test_the_database_can_be_given_in_env_with_no_secret():
    values = {
        "database": {},
        "env": [{"name": "PGHOST", "value": "127.0.0.1"}],
        "envFrom": [{"secretRef": {"name": "login"}}],
        "migrations": MIGRATIONS,
    }
    for container in containers_of(job_pod(values)).values():
        assert variables_of(container)["PGHOST"] == "127.0.0.1"
        assert "DATABASE_URL" not in variables_of(container)
        assert container["envFrom"] == values["envFrom"]


def test_the_migrations_get_the_mounts_too():
    containers = containers_of(job_pod(EVERY_VALUE))
    (certificate,) = EVERY_VALUE["volumeMounts"]
    assert containers["migrate"]["volumeMounts"] == [certificate]
    assert certificate in containers["seeder"]["volumeMounts"]


def test_the_migrations_own_variables_and_mounts_override_the_shared_ones():
    own = {
        "env": [{"name": "DATABASE_URL", "value": "postgresql://owner@db/app"}],
        "volumeMounts": [{"name": "ca", "mountPath": "/ca", "readOnly": True}],
    }
    values = EVERY_VALUE | {"migrations": MIGRATIONS | own}
    migrate = containers_of(job_pod(values))["migrate"]
    assert migrate["env"] == EVERY_VALUE["env"] + own["env"]
    assert migrate["volumeMounts"] == own["volumeMounts"]


def test_the_manuals_example_values_give_a_job():
    manual = (ROOT / "docs/deploy.md").read_text()
    with_secret, with_proxy = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    for example, first in ((with_secret, "migrate"), (with_proxy, "proxy")):
        values = {"database": {}} | yaml.safe_load(example)
        assert list(containers_of(job_pod(values))) == [first, "seeder"]


def test_the_rds_values_write_a_password_file_that_libpq_accepts(tmp_path):
    values = yaml.safe_load((DEPLOY / "rds-values.yaml").read_text())
    pod = job_pod({"database": {}} | values)
    sidecar = containers_of(pod)["token"]
    assert pod["securityContext"]["runAsUser"] == 65532
    assert sidecar["volumeMounts"] == containers_of(pod)["seeder"]["volumeMounts"]

    token = "db.example:5432/?Action=connect&DBUser=app"
    (tmp_path / "aws").write_text(f"#!/bin/sh\necho '{token}'\n")
    (tmp_path / "aws").chmod(0o755)
    script, probe = (
        [word.replace("/token", str(tmp_path)) for word in command]
        for command in (sidecar["command"], sidecar["startupProbe"]["exec"]["command"])
    )
    run(*probe, exits=1)
    variables = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    with subprocess.Popen(script, env=variables, start_new_session=True) as process:
        try:
            run(
                "timeout",
                "10",
                "sh",
                "-c",
                'until "$@"; do sleep 0.1; done',
                "-",
                *probe,
            )
        finally:
            os.killpg(process.pid, signal.SIGTERM)
    # libpq reads the file before it connects, and no server listens in this folder.
    settings = f"host={tmp_path} passfile={tmp_path}/pgpass"
    assert PGconn.connect_start(settings.encode()).password == token.encode()


def test_the_init_container_example_migrates_first():
    pod = pod_of(
        admitted((DEPLOY / "init-container.yaml").read_text())["Deployment/app"]
    )
    assert names(pod["initContainers"]) == ["migrate", "seeder"]
    variables = names(pod["initContainers"][1]["env"])
    assert variables == ["DATABASE_URL", "SEEDER_RELEASE", "SEEDER_REVISION"]


@pytest.mark.parametrize("given", [None, "7"])
def test_the_job_has_no_release_unless_it_is_given_one(given):
    env = [{"name": "SEEDER_RELEASE", "value": given}] if given else []
    variables = job_pod({"env": env})["containers"][0]["env"]
    releases = [each for each in variables if each["name"] == "SEEDER_RELEASE"]
    assert [each.get("value") for each in releases] == [given]


@pytest.mark.parametrize(
    ("good", "bad", "complaint"),
    [
        ("restartPolicy: Never", "restartPolicy: OnFailure", "podFailurePolicy"),
        (
            '"runAsNonRoot":true',
            '"runAsNonRoot":false',
            'violate PodSecurity "restricted',
        ),
        ("backoffLimit:", "backofLimit:", "unknown field"),
    ],
)
def test_the_dry_run_rejects_an_invalid_job(good, bad, complaint):
    assert (
        complaint
        in run(*DRY_RUN, input=template({}).stdout.replace(good, bad), exits=1).stderr
    )


@pytest.mark.parametrize(
    "values",
    [
        {"image": ""},
        {"database": {"secret": ""}},
        {"packagefiles": {}},
        {"imagePullPolicy": "Sometimes"},
        {"sidecars": [{"image": "proxy"}]},
        {"serviceAccount": {"create": True, "name": "app"}},
        {"serviceAccount": {"annotations": {"role": "seeder"}}},
    ],
)
def test_a_missing_or_invalid_value_is_refused_by_name(values):
    assert next(iter(values)) in template(values, exits=1).stderr


def project(config_map, items, mount):
    """Lay a ConfigMap volume out as the kubelet does."""
    for item in items:
        file = mount / "..2000_01_01" / item["path"]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b64decode(config_map["binaryData"][item["key"]]))
        file.chmod(item.get("mode", 0o644))
    (mount / "..data").symlink_to("..2000_01_01")
    for name in os.listdir(mount / "..data"):
        (mount / name).symlink_to(f"..data/{name}")


def through_config_map(package, tmp_path):
    values, mount = tmp_path / "values.json", tmp_path / "mount"
    values.write_text(run(DEPLOY / "package-values", package).stdout)
    objects = admitted(template({}, "-f", values).stdout)
    [volume] = pod_of(objects["Job/app-seeder"])["volumes"]
    project(
        objects[f"ConfigMap/{volume['configMap']['name']}"],
        volume["configMap"]["items"],
        mount,
    )
    return mount


def test_the_config_map_gives_the_checksum_of_the_plain_package(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "package")
    skill = package / "skills/write-help-article"
    (skill / "a/b").mkdir(parents=True)
    (skill / "a/b/logo.png").write_bytes(bytes(range(256)))
    (skill / "empty").touch()
    (skill / "run.sh").touch(mode=0o755)
    (skill / "link").symlink_to("a/b/logo.png")
    for name in (
        "a_b",
        "a/b/c",
        "a b: #c",
        "'q\"\\",
        "{{ x }}",
        "--- [1,2]",
        "a..b",
        "résumé 🎉",
        "n" * 255,
    ):
        (skill / name).write_text(f"\ufeff{name}\r\n---\n")
    (package / ".env").write_text("TOKEN=private")
    mount = through_config_map(package, tmp_path)
    assert checksum(mount) == checksum(package) != checksum(PACKAGE)
    assert not (mount / ".env").exists()


def test_an_empty_skills_folder_survives_the_config_map(tmp_path):
    package = shutil.copytree(PACKAGE.with_name("minimal"), tmp_path / "package")
    without = checksum(package)
    (package / "skills").mkdir()
    (package / "skills/.gitkeep").touch()
    assert (
        checksum(through_config_map(package, tmp_path)) == checksum(package) != without
    )


def test_layers_and_includes_are_in_the_config_map(tmp_path):
    packages = shutil.copytree(PACKAGE.parent, tmp_path / "packages")
    (packages / "shared/pdf").mkdir(parents=True)
    (packages / "shared/pdf/SKILL.md").write_text("---\ndescription: PDF\n---\nRead.")
    with (packages / "staging/seeder.yaml").open("a") as settings:
        settings.write("include: [../shared]\n")
    mount = through_config_map(packages / "staging", tmp_path)
    shutil.rmtree(packages)
    skills = json_of("seeder", "validate", "--json", mount)["origins"]["skills"]
    assert {"pdf", "track-order", "triage-ticket"} <= skills.keys()


def test_a_link_out_of_the_package_is_not_put_in_a_config_map(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "package")
    (package / "skills/write-help-article/outside").symlink_to(PACKAGE / "brand.yaml")
    assert "leads outside" in run(DEPLOY / "package-values", package, exits=3).stderr


def package_of(folder, skills, size):
    """Write a package whose skills each bundle `size` bytes that do not compress."""
    shutil.copytree(PACKAGE.with_name("minimal"), folder)
    chance = random.Random(0)
    for number in range(skills):
        skill = folder / f"skills/skill-{number}"
        skill.mkdir(parents=True)
        (skill / "SKILL.md").write_text("---\ndescription: Data\n---\nRead data.bin.")
        (skill / "data.bin").write_bytes(chance.randbytes(size))
    return folder


def test_a_package_too_large_for_a_config_map_is_refused(tmp_path):
    package = package_of(tmp_path / "package", skills=35, size=100_000)
    refused = run(DEPLOY / "package-values", package, exits=3)
    assert refused.stdout == ""
    assert "Put the package in an image" in refused.stderr


@pytest.mark.parametrize(
    ("skills", "size", "refused_by"),
    [
        (2, 90_000, []),
        (2, 99_000, ["client-side"]),
        (300, 400, []),
        (400, 400, ["client-side"]),
        (4, 90_000, ["client-side"]),
        (4, 100_000, ["Helm", "client-side"]),
    ],
)
def test_the_size_warnings_match_what_the_cluster_refuses(
    tmp_path, skills, size, refused_by
):
    package = package_of(tmp_path / "package", skills, size)
    done = run(DEPLOY / "package-values", package)
    values = tmp_path / "values.json"
    values.write_text(json.dumps(REQUIRED | json.loads(done.stdout)))
    release = f"size-{skills}-{size}"
    install = ["helm", "install", release, DEPLOY / "chart", "--no-hooks", "-f", values]
    manifests = template({}, "-f", values).stdout
    attempts = {
        "Helm": subprocess.run(install, capture_output=True, text=True),
        "client-side": subprocess.run(
            DRY_RUN, input=manifests, capture_output=True, text=True
        ),
    }
    for tool, attempt in attempts.items():
        assert (attempt.returncode != 0) == (tool in refused_by), attempt.stderr
        assert ("Too long" in attempt.stderr) == (tool in refused_by)
        assert (tool in done.stderr) == (tool in refused_by), done.stderr
