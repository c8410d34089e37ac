"""TEI: read the text of an edition, and write dates into its markup."""
