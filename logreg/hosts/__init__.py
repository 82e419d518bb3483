"""The programs that show the views. Each routes, carries requests and renders Markdown."""
