from urllib.parse import urlsplit

from playwright.sync_api import expect

from players.notifications.unsubscribing import unsubscribe_link


def test_the_code_of_a_mailed_link_is_sent_only_in_the_body_of_the_post(new_page, service):
    """The service has a key of its own, so this code is not good there."""
    page, requests = new_page(), []
    page.on("request", lambda request: requests.append(request))
    link = urlsplit(unsubscribe_link("ann"))
    page.goto(f"{service.url}{link.path}#{link.fragment}")
    expect(page.get_by_role("heading", name="This link does not work")).to_be_visible()

    code = link.fragment.removeprefix("code=")
    assert [code in request.post_data for request in requests if request.post_data] == [True]
    assert not any(code in f"{request.url} {request.headers}" for request in requests)
