from collections import Counter


def count_hands(rules, hands, seat):
    return Counter(trick_hands=len(hands), tricks=sum(h.tricks for h in hands if h.bidder == seat))
