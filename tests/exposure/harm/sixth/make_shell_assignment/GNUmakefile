include mk/common.mk
all: pool
