"""The entry point, and the page that opens first. The lessons are in pages/."""

from logreg.ui.lab import lab as page
from logreg.ui.shell import show

if __name__ == "__main__":
    show(page, __file__)
