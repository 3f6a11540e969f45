"""The check words: 32 bits that friends can compare at a glance."""

_TEXT = """
acorn actor agent album alley amber anchor angel ankle apple apron arrow atlas attic bacon badge
bagel baker balloon bamboo banana banjo barn basket beach beaver bell bench berry bicycle bison
blanket boat bonnet boot bottle branch bread brick bridge broom bubble bucket butter button
cabin cactus camel candle canoe canyon carpet carrot castle cedar cello chalk cherry chimney
circus cliff clock cloud clover cobra cocoa comet compass cookie copper coral cotton cradle
crayon cricket crown crystal curtain daisy desert dinner dolphin donkey dragon drum duck eagle
echo elbow ember engine falcon feather fence ferry fiddle finch flag flute forest fossil
fountain fox frog galaxy garden garlic gecko ginger giraffe honey hotel igloo island ivory
jacket jaguar jelly jigsaw jungle kayak kettle kite kitten kiwi koala ladder lagoon lantern
lemon lentil lily lion lizard llama lobster magnet mango maple marble meadow melon mirror mitten
monkey moose mosaic muffin napkin needle nest noodle nutmeg oasis ocean olive onion orange orbit
orchid otter oven owl oyster paddle palace panda paper parrot peach peanut pebble pencil penguin
pepper piano pickle pigeon pillow pirate pizza planet plum pocket pony poppy potato puddle
pumpkin puppy puzzle quilt rabbit radio rainbow raven ribbon river robin robot rocket ruby
saddle sailor salad salmon sandal scarf shadow shell silver sketch sled snail sofa spider spoon
squid statue sugar summer swan teapot temple thunder ticket tiger timber toast tomato torch
tower tractor trumpet tulip tunnel turtle valley velvet violin volcano waffle wagon walnut
walrus whale whistle willow window winter wizard wolf yacht yogurt zebra zipper
"""
WORDS = tuple(_TEXT.split())


def check_words(data: bytes) -> str:
    return "-".join(WORDS[byte] for byte in data[:4])
