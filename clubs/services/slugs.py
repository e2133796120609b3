"""A club's address: ASCII, whatever script its name is in."""

import re
import unicodedata

from django.utils.text import slugify
from django.utils.translation import gettext as _

from clubs.keys import new_public_id
from clubs.models import Club
from core.errors import Conflict, Invalid

MAX_SLUG_LENGTH = 60
DEMO_SLUG = "demo"
"""Kept for the sample club, which is known by it."""
_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_ARABIC = "اىءبپتةثجچحخدذرزسشصضطظعغفڤقكکگلمنهويی٠١٢٣٤٥٦٧٨٩"
_LATIN = "a,a,,b,p,t,a,th,j,ch,h,kh,d,dh,r,z,s,sh,s,d,t,z,a,gh,f,v,q,k,k,g,l,m,n,h,w,i,i"
_TO_LATIN = str.maketrans(dict(zip(_ARABIC, [*_LATIN.split(","), *"0123456789"], strict=True)))


def slug_for(name: str) -> str:
    """A free address that reads like the name."""
    letters = unicodedata.normalize("NFKD", name).translate(_TO_LATIN).replace("_", " ")
    slug = stem = slugify(letters)[:50].strip("-") or "club"
    while _is_taken(slug):
        slug = f"{stem}-{new_public_id()[:4]}"
    return slug


def checked_slug(slug: str, club: Club) -> str:
    slug = slug.lower()
    if not _SLUG.fullmatch(slug) or len(slug) > MAX_SLUG_LENGTH:
        raise Invalid(
            _("An address is up to %(most)s English letters, digits and hyphens, like cedar-club."),
            most=MAX_SLUG_LENGTH,
        )
    if slug != club.slug and _is_taken(slug):
        raise Conflict(_("The address “%(slug)s” is taken. Choose another."), slug=slug)
    return slug


def _is_taken(slug: str) -> bool:
    return slug == DEMO_SLUG or Club.objects.filter(slug=slug).exists()
