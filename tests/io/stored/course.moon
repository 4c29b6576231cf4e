# moon map: name
Two shelves

# Game type
1

# Width and height
400,5000

# Gravity
2.0

0.0,40.5,0
100.0,20.25,1
130.0,20.25,0
250.0,75.0,2
265.0,75.0,0
