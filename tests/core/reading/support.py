def table(reading):
    """{(user, item): value}."""
    ratings = reading.dataset.ratings
    cells = zip(ratings.user_of, ratings.item_of, ratings.values, strict=True)
    return {(ratings.users[user], ratings.items[item]): value for user, item, value in cells}


def left_out(reading):
    return {part.reason: (part.count, part.where) for part in reading.account.left_out}


def long_text(values, header="user,item,rating"):
    """Each value as a rating of its own."""
    return header + "\n" + "".join(f"u{at % 7},i{at // 7},{value}\n" for at, value in enumerate(values))
