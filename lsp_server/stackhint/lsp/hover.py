"""What a hover shows for the diagnostics on one spot, and what it may send."""

from stackhint.app.service import Service
from stackhint.core.job import Job
from stackhint.core.limits import InputError
from stackhint.lsp import markdown
from stackhint.lsp.params import Diagnostic, Hover
from stackhint.query.lookup import Lookup

_MOST_DIAGNOSTICS = 3
_ERROR, _WARNING = 1, 2


def lookup_of(service: Service, diagnostic: Diagnostic, language_id: str | None) -> Lookup:
    return service.error_lookup(
        diagnostic.message, language_id, diagnostic.source, diagnostic.code, context=diagnostic.context
    )


def _wanted(service: Service, params: Hover) -> list[tuple[int, Lookup]]:
    settings, wanted = service.settings, dict[object, tuple[int, Lookup]]()
    ignored = {source.lower() for source in settings.ignored_sources}
    for at, diagnostic in sorted(enumerate(params.diagnostics), key=lambda pair: pair[1].severity):
        if (
            diagnostic.severity <= (_WARNING if settings.hover_warnings else _ERROR)
            and (diagnostic.source or "").lower() not in ignored
        ):
            try:
                lookup = lookup_of(service, diagnostic, params.language_id)
            except InputError:  # an empty message is no reason to disturb a hover
                continue
            if lookup.searches and lookup.queries[0] not in settings.muted:
                wanted.setdefault(lookup.searches, (at, lookup))
    return list(wanted.values())[:_MOST_DIAGNOSTICS]


def hover_markdown(service: Service, params: Hover, job: Job) -> str | None:
    """One hint at most, so that the hover fits: the first that is known, else the offer to search."""
    if service.settings.hover == "off":
        return None
    job.network, job.spare_quota = service.settings.hover == "always", True

    def actions(at: int, *commands: tuple[str, str]) -> list[str]:
        argument = {"spot": params.command_argument, "diagnostic": at}
        return [markdown.command(*command, argument) for command in commands] if params.command_argument else []

    offer = None
    for at, lookup in _wanted(service, params):
        report = service.look_up(lookup, job, summaries=False)
        if report.status == "ok":
            return markdown.hint_markdown(
                report, params.language_id or "", actions(at, ("More answers", "explain"), ("Mute", "mute"))
            )
        if report.needs_network or report.status == "throttled":
            always = [("Always", "alwaysLookUp")] if report.needs_network else []
            links = actions(at, ("Look up", "lookUp"), *always, ("Mute", "mute"))
            text = markdown.consent_markdown(
                lookup.queries, links or ["Choose the code action “Explain” to look it up."]
            )
            offer = offer or (text if report.needs_network else f"{text}  \n*{markdown.escaped(report.message or '')}*")
        elif report.status == "unavailable":
            offer = offer or f"**stackhint:** {markdown.prose(report.message or '')}"
    return offer
