"""Streamlit's entry point. It shows the Lab, which is in logreg/views/lab; the lessons are in pages/."""

if __name__ == "__main__":
    from logreg.hosts.streamlit import show

    show(__file__)
