"""CSV, XLSX and ODS files with a row for each combatant."""
