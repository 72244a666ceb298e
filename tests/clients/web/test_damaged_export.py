def test_a_download_says_that_a_match_is_damaged(visit, service):
    """The answer is given here, as real damage would stay in the service that tests share."""
    site = visit("/#/account", service.api.guest())
    export = {"matches": [], "damaged_matches": [{"id": "a"}]}
    site.page.route("**/me/export", lambda route: route.fulfill(json=export))
    with site.page.expect_download():
        site.press("Download")
    site.sees("Some of your match data is damaged")
