"""The course on other people's platforms. One judge gives the marks on each of them."""
