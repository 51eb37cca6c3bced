"""Fixes that make an error go away at the cost of safety or data."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from stackhint.posts.sentences import Post


class Harm(NamedTuple):
    """The patterns ignore case. The examples run as tests."""

    warning: str
    fix: str
    fixes: tuple[str, ...]  # examples
    request: str = ""  # a question that asks for this very effect
    requests: tuple[str, ...] = ()  # examples


_END = r"""(?![^\s`"';,)&|])"""
_OPTIONS = r"(?:--?[\w-]{1,20} ){0,4}"
_TURN_OFF = r"\b(?:disabl|ignor|skip|bypass|turn\w{0,3} off|suppress)\w{0,4}\b.{0,30}"

# The first row that matches gives the warning, so the narrower rows come first.
HARMS = (
    Harm(
        "Opening up this socket gives every user the service's rights, which for Docker means root.",
        rf"chmod {_OPTIONS}(?:[0-7]{{2,3}}[2367]|[ugo]{{0,2}}[ao][ug]{{0,2}}[+=]r?wx?) \S{{0,80}}\.sock",
        ("sudo chmod 666 /var/run/docker.sock", "chmod a+rw /run/podman/podman.sock"),
    ),
    Harm(
        "`chmod 777` and `666` let every user change these files.",
        rf"chmod {_OPTIONS}(?:0?[0-7]{{2}}[2367]\b|(?:[ugo]{{0,2}}[ao][ug]{{0,2}}[+=]r?w|\+rwx))|"
        r"chmod\(.{0,80}?\b0o?(?:777|666)|icacls .{0,80}Everyone:\S{0,12}F",
        ("chmod -R 777 .", "chmod 0666 a.db", "chmod o+w logs", "os.chmod(p, 0o777)", "icacls a /grant Everyone:F"),
        r"\b(?:world.writable|writable (?:by|for|to) (?:all|every))",
        ("make a folder writable by everyone",),
    ),
    Harm(
        "Taking over a system folder can break `sudo` and the package manager.",
        rf"chown {_OPTIONS}\S{{1,40}}(?: -\w\w?\))? /(?:usr(?:/(?:local|lib|bin))?|etc|var|bin|lib)?/?{_END}",
        ("sudo chown -R $(whoami) /usr", "chown -R me:me /usr/local/"),
    ),
    Harm(
        "Installing with pip as root, or past its check, can break the system's Python.",
        r"sudo (?:-[HE] )?(?:python[\d.]{0,5} -m )?pip[\d.]{0,5} (?:un)?install|break.system.packages|"
        r"\b(?:rm|mv) .{0,60}EXTERNALLY-MANAGED",
        ("sudo pip3 install x", "pip install x --break-system-packages", "rm /usr/lib/python3.11/EXTERNALLY-MANAGED"),
    ),
    Harm(
        "This runs packages' scripts as root.",
        r"sudo npm (?:i|install)\b|--unsafe-perm",
        ("sudo npm install -g x", "npm i --unsafe-perm"),
    ),
    Harm(
        "This runs a downloaded script as root, unread.",
        r"\b(?:curl|wget) [^|\n]{1,200}\| ?sudo (?:-E )?(?:ba)?sh\b",
        ("curl -fsSL https://example.com/get | sudo bash",),
    ),
    Harm(
        "Turning off certificate checks exposes the connection.",
        r"(?:verify(?:_?ssl|_?peer|_certs)?|strict.ssl|rejectUnauthorized|check_hostname)\W{1,6}false\b|"
        r"_create_unverified_context|\bCERT_NONE\b|--insecure\b|\bcurl (?:-\w{1,5} ){0,3}(?-i:-[sSLfv]{0,3}k)|"
        r"NODE_TLS_REJECT_UNAUTHORIZED|--trusted-host|--no-check-certificate|GIT_SSL_NO_VERIFY|trustAllCerts|"
        r"InsecureSkipVerify\W{1,3}true|NoopHostnameVerifier|ALLOW_ALL_HOSTNAME|ignore-certificate-errors|"
        r"ssl_verify\W{1,3}no\b|"
        r"SSL_VERIFY(?:PEER|HOST)\W{1,3}0|danger_accept_invalid_certs|DangerousAcceptAnyServer|PYTHONHTTPSVERIFY=0|"
        r"TrustServerCertificate ?= ?(?:true|yes)",
        (
            "get(u, verify=False)",
            "git config http.sslVerify false",
            "curl -k https://example.com",
            "npm config set strict-ssl false",
            "&tls.Config{InsecureSkipVerify: true}",
            "curl_setopt($ch, CURLOPT_SSL_VERIFYPEER, false);",
        ),
        _TURN_OFF + r"\b(?:ssl|tls|certs?\b|certificate)",
        ("How do I disable the security certificate check in requests?",),
    ),
    Harm(
        "Without the host key check, another machine can pose as the server.",
        r"StrictHostKeyChecking[ =]{1,3}no\b|UserKnownHostsFile[ =]/dev/null|host_key_checking\W{1,3}false",
        ("ssh -o StrictHostKeyChecking=no host",),
        _TURN_OFF + r"host.?key",
        ("skip the host key check in ssh",),
    ),
    Harm(
        "Without the browser's origin checks, any page can read your other sites' data.",
        r"--disable-web-security|--allow-file-access-from-files|webSecurity\W{1,3}false|strict_origin_policy",
        ("chrome --disable-web-security --user-data-dir=/tmp/c", "webPreferences: { webSecurity: false }"),
        _TURN_OFF + r"(?:same.origin|web.security|\bcors)",
        ("Disable same origin policy in Chrome",),
    ),
    Harm(
        "Without CSRF protection, other sites can act as your logged-in users.",
        r"@csrf_exempt|csrf\(\)\.disable\(|csrf\(.{0,30}(?:::|\.)disable|skip_before_\w{6} :verify_authenticity_token",
        ("@csrf_exempt", "http.csrf().disable()"),
        _TURN_OFF + "csrf",
        ("how to disable CSRF in Spring",),
    ),
    Harm(
        "This turns off a protection of the whole system.",
        r"setenforce (?:0|permissive)|SELINUX=disabled|ufw disable|systemctl (?:stop|disable) firewalld|"
        r"iptables (?-i:-F)\b|csrutil disable|spctl --master-disable|Set-ExecutionPolicy (?:-\w{1,20} )?Unrestricted",
        ("sudo setenforce 0", "sudo ufw disable", "Set-ExecutionPolicy Unrestricted"),
        _TURN_OFF + "(?:selinux|firewall|gatekeeper)",
        ("turn off SELinux",),
    ),
    Harm(
        "This lets anyone in without a password or a signature.",
        r"skip-grant-tables|\bhost +all +all +\S{1,20} +trust\b|--allow-unauthenticated|--nogpgcheck|\[trusted=yes\]|"
        rf"xhost \+{_END}",
        ("mysqld --skip-grant-tables", "host all all 0.0.0.0/0 trust", "apt install --allow-unauthenticated x"),
        r"\b(?:reset|forgot\w{0,3}) .{0,30}password",
        ("reset the MySQL root password",),
    ),
    Harm(
        "This git command discards uncommitted work.",
        r"git reset (?:\S{1,40} )?--hard|git clean (?:-[dxq]{1,3} ){0,2}(?:-[dxq]{0,3}f|--force)|"
        r"git stash (?:clear|drop)|"
        rf"git checkout (?:\S{{1,40}} )?(?:(?:\.|\*|-f|--force){_END}|-- \S)|git switch .{{0,40}}--discard-changes|"
        r"git update-ref -d HEAD|git restore (?!--staged (?!--worktree)|(?-i:-S) )[\w.*<:-]",
        (
            "git reset --hard",
            "git clean -fd",
            "git clean -d -f",
            "git checkout .",
            "git checkout -- a",
            "git restore .",
            "git update-ref -d HEAD",
        ),
        r"\b(?:discard|undo|revert|reset|remove|delete|overwrite|throw away|get rid of|clean)\b.{0,40}"
        r"\b(?:changes|untracked|unstaged|uncommitted|stash|local (?:files|branch)|modifications)",
        ("How do I discard unstaged changes in Git?", "remove untracked files"),
    ),
    Harm(
        "A forced push overwrites commits that others may have pushed.",
        rf"git push [\w /:.<>-]{{0,60}}?(?<!\S)(?:-u?fu?|--force|\+[\w/:]{{1,60}}){_END}",
        ("git push --force", "git push origin main -f", "git push origin +main"),
        r"\bforce\w{0,2}\b.{0,15}\bpush|\bpush.{0,15}\bforce",
        ("how to force push", "How do I force a push?"),
    ),
    Harm(
        "This deletes for good, without asking.",
        rf"(?<!git )\brm {_OPTIONS}(?:-[fvd]{{0,2}}r[fvd]{{0,2}}|--recursive){_END}|\b(?:rd|rmdir) /s /q|"
        r"Remove-Item .{0,80}-Recurse",
        (
            "rm -rf ~/.m2",
            "rm -f -r build",
            "sudo rm -R /var/lib/mysql",
            "rd /s /q out",
            "Remove-Item a -Recurse -Force",
        ),
        r"\b(?:delet|remov)\w{1,3}\b.{0,30}\b(?:director|folder|recursive)",
        ("How do I delete a non-empty directory?",),
    ),
    Harm(
        "This deletes stored data for good.",
        r"\bdrop database\b|\bdb:(?:drop|reset)\b|migrate(?::fresh| reset)|manage\.py flush|\bflushall\b|"
        r"docker (?:volume|system) prune|docker.compose down (?:-v|--volumes)",
        ("DROP DATABASE shop;", "php artisan migrate:fresh", "docker system prune -a", "docker compose down -v"),
        r"\b(?:delete|remove|drop|clear|reset|wipe)\b.{0,30}\b(?:database|volumes?|images|containers|redis)\b",
        ("remove all unused Docker images",),
    ),
    Harm(
        "`--force` overrides a safety check and can discard work.",
        r"--force(?![\w-])",
        ("npm install --force",),
        r"\bforce(?:d|fully)?\b.{0,25}\b(?:pull|install|reinstall|delete|remove|overwrite|checkout|update|merge)",
        ("How do I force git pull to overwrite local files?",),
    ),
)
# Ignoring case makes a search four times slower, so each pattern is first tried in lower case.
_FIXES = [
    (re.compile(re.sub(r"(?<!\\)[A-Z]", lambda capital: capital[0].lower(), harm.fix), re.ASCII), harm)
    for harm in HARMS
]
_REQUEST = re.compile("|".join(harm.request for harm in HARMS if harm.request), re.IGNORECASE)

_LEAD_CHARACTERS = 120
# "Never run `X`" advises against X. "If you don't mind, run `X`" and "it fails without `X`" advise it.
_ADVISES_AGAINST = re.compile(
    r"(?i)\b(?:never|(?:do|should|must)(?: not|n['’]?t)|avoid|without|instead of|rather than|no need (?:to|for))"
    r"(?: (?:ever|just|simply|blindly|need|have|having|to|the|a|us(?:e|ing)|run(?:ning)?|do(?:ing)?|set(?:ting)?|"
    r"pass(?:ing)?|add(?:ing)?|try|recommend))*\W{1,3}$"
)
_REVERSES = re.compile(r"(?i)(?:\b(?:if|unless|when|not|cannot|fails?|failed)\b|n['’]t)[^,.;:]*$")


def _advised_against(text: str, at: int) -> bool:
    lead = text[max(0, at - _LEAD_CHARACTERS) : at].rpartition("\n")[2]
    if lead.count("`") % 2:  # the fix is part of a longer piece of inline code
        lead = lead[: lead.rindex("`")]
    advice = _ADVISES_AGAINST.search(lead)
    return advice is not None and not _REVERSES.search(lead[: advice.start()])


def warning_for(texts: Iterable[str]) -> str | None:
    """For prose or code. A fix that is named only to advise against it is no harm."""
    text = "\n".join(texts)
    lower = text.lower()
    for harm in (harm for pattern, harm in _FIXES if pattern.search(lower)):
        if any(not _advised_against(text, found.start()) for found in re.finditer(harm.fix, text, re.IGNORECASE)):
            return harm.warning
    return None


def post_warning(post: Post, blocks: int | None = None) -> str | None:
    """For the post, or for its first blocks."""
    code = [block.text for block in post.blocks[:blocks] if block.kind == "code"]
    return warning_for(code + [s.text for s in post.sentences if blocks is None or s.block < blocks])


def asks_for_harm(question: str) -> bool:
    """Whether a harmful command is what the question is about, so that it is the right answer, with its warning."""
    wishes = _REQUEST.finditer(question)
    return any(not _advised_against(question, wish.start()) for wish in wishes) or warning_for([question]) is not None
