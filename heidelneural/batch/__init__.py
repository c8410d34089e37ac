"""Tag many files: in order, in several processes, and so that a broken run can go on."""
