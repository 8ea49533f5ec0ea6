# The tests of CMS.
