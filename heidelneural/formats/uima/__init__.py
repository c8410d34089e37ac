"""UIMA's files: XMI, JSON CAS and type systems."""
