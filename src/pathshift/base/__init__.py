"""What every layer needs: errors, the QC ledger, array types, progress and compilation."""
