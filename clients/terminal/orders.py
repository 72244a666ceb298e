"""Standing orders: plays that the server makes for you, in the server's own words."""

from blacklady_client import Client, Json

from clients.terminal.screen import Screen


def show_orders(client: Client, screen: Screen, path: str) -> None:
    plan = client.get(f"{path}/plan")
    for number, order in enumerate(client.list_all("/standing-orders"), 1):
        state = "on" if plan[order["name"]] else "off"
        screen.say(f"\n{number}. {order['title']}: {state}", style="bold")
        _explain(screen, order)
    screen.say("\nTo change one, type order 1 on, or order 1 off.", style="dim")


def set_order(client: Client, screen: Screen, path: str, words: list[str]) -> None:
    """`words` are an order's number or name, and on or off. Raises ValueError if they are not."""
    orders = list(client.list_all("/standing-orders"))
    known = {key: it for number, it in enumerate(orders, 1) for key in (str(number), it["name"])}
    if len(words) != 2 or words[0] not in known or words[1] not in ("on", "off"):
        raise ValueError(f"Type order, a number from 1 to {len(orders)}, and on or off.")
    order, state = known[words[0]], words[1]
    if state == "on":
        _explain(screen, order)
        if not screen.confirm("Turn it on, for this match?"):
            return
    client.put(f"{path}/plan", {order["name"]: state == "on"})
    screen.say(f"{order['title']}: {state}.")


def _explain(screen: Screen, order: Json) -> None:
    for sentence in ("description", "reveals", "cost"):
        screen.say(order[sentence])
