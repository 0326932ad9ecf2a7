format: 1
title: Stack
submit: [stack.h, stack.cpp]
