from accounts.templatetags.players import unbroken


def test_only_a_long_word_is_held_together():
    assert unbroken("ada beat MaximilianaWolf by 2") == (
        'ada beat <span class="unbroken" title="MaximilianaWolf">MaximilianaWolf</span> by 2'
    )


def test_text_stays_text():
    assert unbroken('<b> "><i>and-so-on') == (
        '&lt;b&gt; <span class="unbroken" title="&quot;&gt;&lt;i&gt;and-so-on">'
        "&quot;&gt;&lt;i&gt;and-so-on</span>"
    )
