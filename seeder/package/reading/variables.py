"""Expand `${NAME}` and `${NAME:-default}`, and refuse variables that hold credentials.

Values are inserted after the file is parsed, so they cannot change its structure.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from seeder.package import limits
from seeder.package.problems import Place, Report, UnreadableError

# This also matches what only looks like a variable, so that it can be reported: the
# other operators of a shell, and a default that is never closed. It is left as a string
# because most boots never need to compile it.
VARIABLE = r"""(?x)
    (?P<dollars> \$ (?<!\$\$) \$*+ )  # each pair is one literal dollar sign
    \{ (?P<name> [A-Za-z_][A-Za-z0-9_]*+ )
    (?: (?P<operator> :- | [-:?=+] ) (?P<default> (?: [^}$] | \$++ (?!\{) )*+ )
      | (?=\})
    )
    (?P<end> \} )?
"""


class Use(NamedTuple):
    """One use of a variable. If it has a problem, it was left as it is written."""

    name: str
    place: Place
    problem: str = ""
    is_unset: bool = False  # whether setting the variable would solve the problem
    is_warning: bool = False

    def report_to(self, report: Report) -> None:
        """Record the problem, if there is one."""
        if self.is_warning:
            report.warn(self.place, self.problem)
        elif self.problem:
            report.error(self.place, self.problem)


def named_in(text: str) -> set[str]:
    """Return the names of the variables that the text would expand."""
    if "$" not in text:
        return set()
    return {
        match["name"]
        for match in re.finditer(VARIABLE, text)
        if len(match["dollars"]) % 2 and match["operator"] in (None, ":-")
    }


def escape(text: str) -> str:
    """Return text that expands to exactly `text`."""
    return re.sub(VARIABLE, r"\g<dollars>\g<0>", text)


def splits_a_variable(parts: list[str]) -> bool:
    """Say whether texts have other variables when they are joined than when apart."""
    apart = [found for part in parts for found in re.findall(VARIABLE, part)]
    return apart != re.findall(VARIABLE, "".join(parts))


class Variables:
    """Expands the variables of one package, up to a limit on what they add to it."""

    def __init__(self, values: Mapping[str, str | None]) -> None:
        self._values = values
        self._room = limits.CHARACTERS_FROM_VARIABLES

    def expand(
        self, text: str, place: Place, is_endpoint: bool = False, is_quoted: bool = True
    ) -> tuple[str, list[Use]]:
        """Expand a parsed value, and return it with the variables that it uses.

        Only an endpoint may hold a credential. Only in double quotes may a default
        hold a line break, since it is spelt as an escape there.
        """
        uses = []

        def replacement(match: re.Match[str]) -> str:
            pairs, is_variable = divmod(len(match["dollars"]), 2)
            value = match[0].lstrip("$")
            if is_variable:
                use = self._check(match, place, is_endpoint, is_quoted)
                uses.append(use)
                value = f"${value}" if use.problem else self._value_of(match)
                self._room -= len(value)
            if self._room < 0:
                raise UnreadableError(
                    place, "variables expand past the limit of 64 MiB"
                )
            return "$" * pairs + value

        return re.sub(VARIABLE, replacement, text), uses

    def _value_of(self, match: re.Match[str]) -> str:
        return self._values.get(match["name"]) or match["default"] or ""

    def _check(
        self, match: re.Match[str], place: Place, is_endpoint: bool, is_quoted: bool
    ) -> Use:
        name = match["name"]
        value = self._value_of(match)
        literal = "write $${ for the literal text"
        if match["operator"] not in (None, ":-"):
            problem = (
                f"${{{name}{match['operator']}…}} is not expanded; "
                f"write ${{NAME}} or ${{NAME:-default}}, or {literal}"
            )
            return Use(name, place, problem, is_warning=not is_endpoint)
        if not match["end"] or ("\n" in match[0] and not is_quoted):
            problem = (
                f"the default of ${{{name}}} must end on its line, "
                "and cannot hold a variable"
            )
        elif not is_endpoint and _is_credential(name, value):
            problem = (
                f"{name} holds a credential, and everybody can read what is seeded; "
                f"remove it, or {literal}"
            )
        elif not value and match["default"] is None:
            state = "not set" if self._values.get(name) is None else "empty"
            problem = (
                f"the variable {name} is {state}; set it, give a default as "
                f"${{{name}:-text}}, allow an empty value with ${{{name}:-}}, "
                f"or {literal}"
            )
            return Use(name, place, problem, is_unset=True)
        elif not value.isascii() and re.search("[\ud800-\udfff]", value):
            problem = f"the value of {name} is not valid UTF-8"
        else:
            problem = ""
        return Use(name, place, problem)


# Values that are a credential under any name.
_CREDENTIALS = (
    r"://[^/:\s]*:[^/\s]+@",  # user:password@host
    r"(?i:\bhttps?://)[^/?#@\s]+@",  # token@host
    r"(?i:(?:^|[?&;\s])(?:password|passwd|pwd|accountkey|sharedaccesskey)=)[^&;\s]",
    r"(?i:[?&#][\w-]{0,40}(?:token|secret|api[_-]?key|signature)=)[^&\s]",
    r"(?i:[?&](?:key|sig|auth)=)[^&\s]{16}",
    # A code may be a promotion's. Those are short, and in one letter case.
    r"(?i:[?&]code=)(?:[^&\s]{32}|(?![A-Z0-9_-]+\b|[a-z0-9]+[_-])[^&\s]{16})",
    r"\bBearer (?=[\w.~+/-]{0,200}\d)[\w.~+/-]{16}",
    r"\bBasic (?=[A-Za-z0-9+/]{0,200}[\d=])[A-Za-z0-9+/=]{16}",  # always Base64
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY",
    r"\beyJ[\w-]{8,2000}\.eyJ",  # a JSON Web Token
    r"\b(?:[sr]k_(?:live|test)|whsec)_\w{4}",  # Stripe
    r"\bsk-(?:ant-|proj-|[A-Za-z0-9]{20})",  # Anthropic, OpenAI
    r"\b(?:gh[pousr]_[A-Za-z0-9]{16}|github_pat_|glpat-)",  # GitHub, GitLab
    r"\bxox[abeprs]-\w|\bxapp-\d|hooks\.slack\.com/services/\w",  # Slack
    r"discord(?:app)?\.com/api/webhooks/\d",
    r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b",  # AWS
    r"\bAIza[\w-]{30}|\bya29\.[\w-]{20}",  # Google
    r"\b(?:hf|npm)_[A-Za-z0-9]{30}|\bpypi-AgE|\bSG\.[\w-]{20}",
)

# Matches a name that has '_' around each word. PGPASSWORD and APIKEY are one word each.
_SECRET_WORD = (
    r"(?:SECRETS?|TOKEN|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?"
    r"|(?:API|ACCESS|PRIVATE|SECRET)_?KEYS?|_PAT"
    r"|(?:_|DB|PG|SQL|SMTP)(?:PASS|PWD|PW))_"
)
# If a name ends in one of these, its value describes a secret and is not one itself.
_DESCRIBING_WORDS = frozenset(
    """AGE AMOUNT BUDGET CHARS CONTACT COST COUNT CURRENCY DATE DAYS DISCOUNT DOCS
    DURATION EMAIL ENDPOINT EXPIRY FARE FEE FEES FILE FORMAT HEADER HELP HINT HOURS
    LABEL LEN LENGTH LIFETIME LIMIT LINK MANAGER MARK MAX MIN MINUTES MODE MONTHS NAME
    OWNER PAGE PATH PERCENT POLICY PORTAL PREFIX PRICE PROVIDER QUOTA RATE RULES SCORE
    SECONDS SIZE SYMBOL THRESHOLD TIMEOUT TOTAL TTL TYPE URL""".split()  # noqa: SIM905
)
# With one of these, a KEY is an identifier: PROJECT_KEY is Jira's "ENG".
_NAMING_WORDS = frozenset(
    """BOARD CACHE FLAG FOREIGN ISSUE LANGUAGE LOCALE OBJECT PARTITION PRIMARY PROJECT
    QUEUE REPO SHORTCUT SORT SPACE TEAM TICKET""".split()  # noqa: SIM905
)
_DOUBTFUL_WORDS = frozenset(["KEY", "AUTH", "SALT", "COOKIE", "SIGNATURE", "WEBHOOK"])
_BLANK_OR_PROJECT_CODE = r"(?:[A-Z]{1,10}(?:-\d{1,6})?)?"  # such as ENG or ENG-123


@lru_cache(maxsize=1024)
def _is_credential(name: str, value: str) -> bool:
    """Judge by name and value together. The value is empty if the variable is unset."""
    if any(re.search(pattern, value) for pattern in _CREDENTIALS):
        return True
    # `stripeApiKey2` and `STRIPE_API_KEY_2` have the same three words.
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", "_", name)
    words = re.findall("[A-Z]+", spaced.upper()) or [name]
    if name != "PWD" and re.search(_SECRET_WORD, f"_{'_'.join(words)}_"):
        return not _describes_a_secret(words, value)
    if words[-1] == "KEY" and _NAMING_WORDS.isdisjoint(words):
        is_code = re.fullmatch(_BLANK_OR_PROJECT_CODE, value)
        return not is_code and "PUBLIC" not in words
    return not _DOUBTFUL_WORDS.isdisjoint(words) and _looks_random(value)


def _describes_a_secret(words: list[str], value: str) -> bool:
    """Recognise REQUIRE_PASSWORD=true, MAX_TOKEN=500 and PASSWORD_RESET_URL."""
    is_switch = value.lower() in ("true", "false", "yes", "no", "on", "off")
    is_quantity = words[0] in ("MAX", "MIN", "NUM") and value.isdigit()
    is_description = words[-1] in _DESCRIBING_WORDS and not _looks_random(value)
    return is_switch or is_quantity or is_description


def _looks_random(value: str) -> bool:
    """Say whether a value has a long run that mixes letters and digits, or a UUID."""
    runs = re.findall("[A-Za-z0-9]{16,}", value)
    has_mixed_run = any(not run.isalpha() and not run.isdigit() for run in runs)
    return has_mixed_run or bool(re.search("(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-", value))
