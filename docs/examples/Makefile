# Bakes levels/NAME.svg and levels/NAME.json to build/NAME.glb, and again whenever a file that they use changes.
LEVELS ?= $(wildcard levels/*.svg levels/*.json)
BAKED := $(patsubst levels/%,build/%.glb,$(basename $(LEVELS)))

all: $(BAKED)

build/%.glb: levels/%.json
	splinebake bake $< -o $@ --depfile $@.d

build/%.glb: levels/%.svg
	splinebake bake $< -o $@ --depfile $@.d

-include $(BAKED:=.d)
