"""Tables, migrations, and one small repository per resource. All SQL is here."""
