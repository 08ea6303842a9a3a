"""Files, tables, XML and archives, whatever they hold."""
