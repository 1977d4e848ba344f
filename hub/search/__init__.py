"""Finding what the hub knows: ranked passages, answers, and pages that resemble a new one."""
