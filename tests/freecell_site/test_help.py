def test_the_help_keeps_its_anchors(client, db):
    anchors = "rules runs controls scoring daily variants streaks duels clubs races strategy"
    page = client.get("/help/").text
    assert [name for name in anchors.split() if f'id="{name}"' not in page] == []
