echo started >> starts.txt
exec "$PENTAGO" engine --engine alphabeta:depth=1
