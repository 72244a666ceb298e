"""Feeds: numbered items that a client pages through, waits for, or streams.

To add one, write a `FeedSource`, pass it to `feed_response` in a view, and `announce` each change.
`players/notifications/feed.py` is the smallest.

    sources      what a feed holds, and who may read which side of it
    responses    a view's answer: a page, or a note that the request is to be parked
    visits       that note, which `config.server.parking` acts on
    topics       the channels that a parked request listens to
    wakeups      announcing a change to every process, and catching a lost announcement
    envelopes    a change, encrypted for its way through Redis
    switchboard  who in this process listens to which channel
    audiences    rendering a change once for all who wait on it
    open_waits   counting a player's parked requests
    markers      how far a player has read

The waiting itself happens in `config.server.parking`, with no thread or database connection:

    layer        holding a long poll or a stream open, and when it goes back to its view
    followers    one parked request, which a revoked token ends at once
    renewals     serving a client's next poll without running the view
"""
