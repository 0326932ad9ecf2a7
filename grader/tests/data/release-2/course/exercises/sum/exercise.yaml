format: 1
title: Sum
