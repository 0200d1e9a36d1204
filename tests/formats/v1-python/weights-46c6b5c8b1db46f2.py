def evaluate(position):
    return int(position[1, 1] == position.side_to_move)
