"""Counts one outlet once, under whatever names its articles came."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from webapp.corpus.models import Article, Site

MAX_NAME = 200
_SECTION = re.compile(r"\s+(?:[-–—|]\s.*|\(.*\))$")


@cache
def _public_suffixes() -> Any:
    from tldextract import TLDExtract

    # The list that ships with the library; nothing is fetched.
    blog_hosts = ("substack.com", "wordpress.com", "tumblr.com")
    return TLDExtract(None, (), include_psl_private_domains=True, extra_suffixes=blog_hosts)


@lru_cache(1000)
def _domain(url: str) -> str:
    parts = _public_suffixes()(url)
    return ".".join(filter(None, (parts.domain, parts.suffix))).lower()[:MAX_NAME]


def _resembles(name: str, domain: str) -> bool:
    """Whether the domain abbreviates the name, as nytimes does New York Times, or apnews Associated Press."""
    label = re.sub(r"^the|-", "", domain.partition(".")[0])
    words = [word for word in re.findall(r"\w+", name.lower()) if word != "the"]
    letters = iter("".join(words))
    initials = "".join(word[0] for word in words)
    return all(letter in letters for letter in label) or (len(initials) > 1 and label in (initials, initials + "news"))


def name_outlets(articles: Sequence[Article]) -> None:
    """Set each article's outlet. The URL decides, since a source such as "Guest Writer" is no outlet."""
    pairs = [(_SECTION.sub("", each.source[:MAX_NAME]).strip(), _domain(each.link)) for each in articles]
    names = dict(Site.objects.filter(domain__in={domain for _, domain in pairs}).values_list("domain", "outlet"))
    new = {
        domain: name
        for name, domain in sorted(set(pairs), key=lambda pair: (-len(pair[0]), pair))
        if name and domain and domain not in names and _resembles(name, domain)
    }
    Site.objects.bulk_create([Site(domain, name) for domain, name in new.items()], ignore_conflicts=True)
    for article, (name, domain) in zip(articles, pairs, strict=True):
        article.outlet = names.get(domain) or new.get(domain) or name or domain
