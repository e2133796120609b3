"""A club's members, and the links that invite more."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs.access import Actor, actor_of, club_for
from clubs.forms.clubs import MemberForm, RoleForm
from clubs.models import Club, Role
from clubs.services import members
from core.errors import Invalid
from core.text.bidi import isolate
from core.web.editing import editing
from core.web.forms import form_page, refusals_as_notices
from core.web.questions import Question, asking


@never_cache
@require_safe
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.SCORER)
    context = {
        "club": club,
        "tab": "settings",
        "members": club.memberships.select_related("account").order_by("account__username"),
        "managed": members.roles_managed(actor, club),
        "invitations": members.open_invitations(actor, club),
    }
    return render(request, "clubs/members.html", context)


@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    with refusals_as_notices(request):
        members.invite(club=club, role=_role(RoleForm(request.POST)), by=actor)
        messages.success(request, _("The link is ready. Send it to the person you are inviting."))
    return redirect("club-members", slug)


@require_POST
def revoke(request: HttpRequest, slug: str, invitation_id: int) -> HttpResponse:
    actor = actor_of(request)
    members.revoke_invitation(club=club_for(actor, slug), invitation_id=invitation_id, by=actor)
    messages.success(request, _("That link no longer works."))
    return redirect("club-members", slug)


@require_POST
def change_role(request: HttpRequest, slug: str, member_id: int) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.OWNER)

    def draw(data: QueryDict | None) -> MemberForm:
        role = club.memberships.filter(pk=member_id).values_list("role", flat=True).first()
        return MemberForm(data, initial={"role": role})

    with editing(request, draw, lock=club) as form, refusals_as_notices(request):
        if form.clashes:
            return form_page(request, "clubs/member_role.html", form, club=club, heading=_("Role"))
        role = _role(form)
        with asking(request, _stepping_down(club, member_id, actor, role)):
            members.change_role(club=club, member_id=member_id, role=role, by=actor)
        messages.success(request, _("Saved."))
    return redirect("club-members", slug)


@require_POST
def remove(request: HttpRequest, slug: str, member_id: int) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug)
    with refusals_as_notices(request):
        with asking(request, _removal(club, member_id, actor)):
            members.remove_member(club=club, member_id=member_id, by=actor)
        if not actor_of(request).has_role(club):
            messages.success(request, _("You have left the club."))
            return redirect("home")
        messages.success(request, _("They are no longer a member."))
    return redirect("club-members", slug)


@never_cache
@require_http_methods(["GET", "POST"])
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Opening the link changes nothing, since a chat app opens it first for its preview."""
    if request.method == "POST":
        member = members.accept_invitation(key=key, by=actor_of(request))
        messages.success(
            request, _("Your role here: %(role)s.") % {"role": Role(member.role).label}
        )
        return redirect(member.club)
    return render(request, "clubs/invitation.html", {"invitation": members.invitation_for(key)})


def _removal(club: Club, member_id: int, actor: Actor) -> Question | None:
    member = club.memberships.select_related("account").filter(pk=member_id).first()
    if member is None:
        return None
    back = reverse("club-members", args=[club.slug])
    if member.account == actor.account:
        title = _("Leave %(club)s?") % {"club": isolate(club.name)}
        detail = _("You will need a new invitation to come back.")
        return Question(title, detail, yes=_("Leave the club"), back=back)
    title = _("Remove %(name)s?") % {"name": isolate(member.account.username)}
    detail = _("They will need a new invitation to come back. Their matches stay.")
    return Question(title, detail, yes=_("Remove"), back=back)


def _stepping_down(club: Club, member_id: int, actor: Actor, role: str) -> Question | None:
    if role == Role.OWNER or not club.memberships.filter(pk=member_id, account=actor.account):
        return None
    return Question(
        _("Stop being an owner?"),
        _("Only another owner can make you one again."),
        yes=_("Change my role"),
        back=reverse("club-members", args=[club.slug]),
    )


def _role(form: RoleForm) -> str:
    if not form.is_valid():
        raise Invalid(_("Choose a role: scorer, organiser or owner."))
    return str(form.cleaned_data["role"])
