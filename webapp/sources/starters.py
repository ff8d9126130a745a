"""Well-known news and opinion feeds across the spectrum. None is followed until it is chosen."""

STARTERS = {
    "News": {
        "BBC News": "https://feeds.bbci.co.uk/news/rss.xml",
        "NPR": "https://feeds.npr.org/1001/rss.xml",
        "Fox News": "https://moxie.foxnews.com/google-publisher/latest.xml",
        "The Hill": "https://thehill.com/feed/",
        "Al Jazeera": "https://www.aljazeera.com/xml/rss/all.xml",
        "The Christian Science Monitor": "https://rss.csmonitor.com/feeds/all",
    },
    "Opinion, leaning left": {
        "The Guardian": "https://www.theguardian.com/uk/commentisfree/rss",
        "Mother Jones": "https://www.motherjones.com/feed/",
        "The Nation": "https://www.thenation.com/feed/?post_type=article",
        "Vox": "https://www.vox.com/rss/index.xml",
    },
    "Opinion, leaning right or libertarian": {
        "National Review": "https://www.nationalreview.com/feed/",
        "The Federalist": "https://thefederalist.com/feed/",
        "New York Post": "https://nypost.com/opinion/feed/",
        "Reason": "https://reason.com/feed/",
    },
}
